package io.corvid.itests.bench;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.support.Node;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.Unchecked;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Writes to a new topic that has a schema and a policy, over mutual TLS and with the producer's defaults. */
final class PolicyLoad implements AutoCloseable {
    private static final int MOST_UNANSWERED = 10_000;

    private final Node node;
    private final String topic;
    private final List<byte[]> values;
    private final Producer<byte[], byte[]> producer;

    PolicyLoad(Node node, Registry registry, String policy, String type, String schema, List<byte[]> payloads) {
        this.node = node;
        topic = node.clients().topic();
        int id = registry.offer(topic + "-value", Map.of("schemaType", type, "schema", schema))
                .ok()
                .get("id")
                .asInt();
        node.cli("policy", "set", topic, policy).assertSucceeded();
        values = payloads.stream().map(payload -> prefixed(id, payload)).toList();
        producer =
                new KafkaProducer<>(node.tlsClients().settings(), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Every record must be accepted. */
    void write(int records) {
        Queue<Future<RecordMetadata>> unanswered = new ArrayDeque<>();
        for (int i = 0; i < records; i++) {
            unanswered.add(producer.send(new ProducerRecord<>(topic, values.get(i % values.size()))));
            if (unanswered.size() > MOST_UNANSWERED) {
                Unchecked.get(unanswered.remove()::get);
            }
        }
        unanswered.forEach(send -> Unchecked.get(send::get));
    }

    /** Shows that the policy was in force. */
    void assertRefusesPlainBytes() {
        assertThatThrownBy(producer.send(new ProducerRecord<>(topic, new byte[] {42}))::get)
                .hasCauseInstanceOf(InvalidRecordException.class);
    }

    private static byte[] prefixed(int id, byte[] payload) {
        return ByteBuffer.allocate(1 + Integer.BYTES + payload.length)
                .put((byte) 0)
                .putInt(id)
                .put(payload)
                .array();
    }

    @Override
    public void close() {
        producer.close();
        node.clients().admin(admin -> admin.deleteTopics(List.of(topic)).all());
    }
}
