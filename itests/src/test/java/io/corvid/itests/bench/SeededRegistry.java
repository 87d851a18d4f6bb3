package io.corvid.itests.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.Unchecked;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/** A registry whose topic was written beforehand, with ten versions to a subject and no two schemas alike. */
final class SeededRegistry {
    private static final String TOPIC = "_schemas";
    private static final int VERSIONS = 10;
    private static final String KEY = "{\"keytype\":\"SCHEMA\",\"subject\":\"%s\",\"version\":%d,\"magic\":1}";
    private static final String FIELD = "{\"name\":\"field%d\",\"type\":[\"null\",\"string\"],\"default\":null}";

    /** The ways in which a serializer or deserializer finds a schema. */
    enum Lookup {
        ID,
        VERSION,
        SCHEMA
    }

    private final Node node;
    private final int size;
    private final Registry registry;
    private final Random random = new Random(1);

    /** The node has not started, and its features do not include the registry. */
    SeededRegistry(Node node, int size) {
        this.node = node;
        this.size = size;
        registry = Registry.on(node);
    }

    /** Starts the node, and writes the topic. */
    void seed() {
        node.start();
        NewTopic topic = new NewTopic(TOPIC, 1, (short) 1).configs(Map.of("cleanup.policy", "compact"));
        node.clients().admin(admin -> admin.createTopics(List.of(topic)).all());
        try (Producer<String, String> producer = node.clients().producer()) {
            // Until the partition has a leader, later batches could overtake the first.
            Unchecked.get(producer.send(record(0))::get);
            List<Future<RecordMetadata>> sends = IntStream.range(1, size)
                    .mapToObj(i -> producer.send(record(i)))
                    .toList();
            sends.forEach(send -> Unchecked.get(send::get));
        }
    }

    /** Returns the seconds from the command until the node is ready and serves the last version. */
    double install() {
        long begin = System.nanoTime();
        node.cli("feature", "install", "registry").assertSucceeded();
        Poll.eventually().ignoreExceptions().untilAsserted(() -> find(Lookup.VERSION, size - 1));
        Poll.eventually().until(() -> node.http("/health/ready").statusCode() == 200);
        return (System.nanoTime() - begin) / 1e9;
    }

    /** Returns the node's CPU for each, in microseconds. They are spread evenly over all versions. */
    double lookUp(Lookup lookup, int count) {
        CpuMeter cpu = new CpuMeter(node.process().pid());
        random.ints(count, 0, size).forEach(index -> find(lookup, index));
        return cpu.seconds() * 1e6 / count;
    }

    private void find(Lookup lookup, int index) {
        Registry.Answer found = switch (lookup) {
            case ID -> registry.get("/schemas/ids/" + id(index));
            case VERSION -> registry.get("/subjects/" + subject(index) + "/versions/" + version(index));
            case SCHEMA -> registry.post("/subjects/" + subject(index), Map.of("schema", schema(index)));
        };
        assertThat(found.ok().path("schema").asText()).isEqualTo(schema(index));
    }

    private static ProducerRecord<String, String> record(int index) {
        JsonNode value = JsonNodeFactory.instance
                .objectNode()
                .put("subject", subject(index))
                .put("version", version(index))
                .put("id", id(index))
                .put("schema", schema(index))
                .put("deleted", false);
        return new ProducerRecord<>(TOPIC, KEY.formatted(subject(index), version(index)), value.toString());
    }

    private static int id(int index) {
        return index + 1;
    }

    private static String subject(int index) {
        return "events" + index / VERSIONS + "-value";
    }

    private static int version(int index) {
        return index % VERSIONS + 1;
    }

    private static String schema(int index) {
        return IntStream.range(0, 4 + version(index))
                .mapToObj(FIELD::formatted)
                .collect(joining(
                        ",", "{\"type\":\"record\",\"name\":\"Event" + index / VERSIONS + "\",\"fields\":[", "]}"));
    }
}
