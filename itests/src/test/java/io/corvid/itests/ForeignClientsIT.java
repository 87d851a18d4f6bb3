package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Node;
import io.corvid.itests.support.Orders;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Result;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Registry clients that others wrote work unchanged, and exchange records with Corvid's serializers. */
class ForeignClientsIT {
    private static final String URL = "http://127.0.0.1:" + Ports.free();
    private static Node node;

    @BeforeAll
    static void start() {
        node = new Node()
                .set("corvid.features", "broker,registry")
                .set("corvid.registry.listener", URL)
                .start();
        node.cli("schema", "register", "address", Orders.FILES.resolve("address.avsc"))
                .assertSucceeded();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static String installed(String variable) {
        assertThat(System.getenv(variable))
                .as("%s, which itests/run sets", variable)
                .isNotNull();
        return System.getenv(variable);
    }

    private static Result python(String script, Object... arguments) {
        return Program.start(
                        Map.of("no_proxy", "*"),
                        installed("CONFLUENT_PYTHON"),
                        Orders.FILES.resolve(script),
                        List.of(arguments))
                .finish()
                .assertSucceeded();
    }

    private static Result confluentKafka(String action, List<String> topics) {
        return python("records.py", node.properties().address("PLAINTEXT"), URL, action, topics);
    }

    private static Result kafkaJs(String action, List<String> topics) {
        return Program.start(
                        Map.of("NODE_PATH", installed("KAFKAJS_MODULES")),
                        "node",
                        Orders.FILES.resolve("records.js"),
                        node.properties().address("PLAINTEXT"),
                        URL,
                        action,
                        topics)
                .finish()
                .assertSucceeded();
    }

    private static Result corvid(String action, List<String> topics) {
        return Orders.java(node.clients().with("schema.registry.url", URL), action, topics)
                .assertSucceeded();
    }

    @Test
    void eachClientReadsWhatEachHasWritten() {
        List<String> byPython = List.of("python-avro", "python-json", "python-bytes", "python-avro-header");
        List<String> byKafkaJs = List.of("node-avro", "node-json");
        List<String> byCorvid =
                List.of("corvid-avro", "corvid-json", "corvid-bytes", "corvid-avro-header", "corvid-json-header");
        List<String> all =
                Stream.of(byPython, byKafkaJs, byCorvid).flatMap(List::stream).toList();
        node.clients()
                .admin(admin -> admin.createTopics(all.stream()
                                .map(name -> new NewTopic(name, 1, (short) 1))
                                .toList())
                        .all());

        confluentKafka("write", byPython);
        kafkaJs("write", byKafkaJs);
        corvid("write", byCorvid);

        Orders.assertRead(confluentKafka("read", all), all);
        Orders.assertRead(corvid("read", all), all);
        // KafkaJS's client knows neither headers nor bytes without a length.
        List<String> prefixed =
                all.stream().filter(topic -> topic.matches(".*(avro|json)")).toList();
        Orders.assertRead(kafkaJs("read", prefixed), prefixed);
        for (String topic : List.of("python-avro-header", "corvid-avro-header")) {
            assertThat(node.clients()
                            .records(topic)
                            .get(0)
                            .headers()
                            .lastHeader("__value_schema_id")
                            .value())
                    .hasSize(17);
        }
    }

    @Test
    void pythonsClientManagesASubject() {
        assertThat(python("admin.py", URL).out()).isEqualTo("""
                types: True
                contexts: ['.']
                same id: True
                by id: {"type":"record","name":"Payment","fields":[{"name":"sum","type":"int"}]}
                by guid: {"type":"record","name":"Payment","fields":[{"name":"sum","type":"int"}]}
                holders: [('team/payments value', 1)]
                compatible: [True, False]
                second: 2
                broken: error 409 409
                invalid: error 422 42201
                look-up: 1
                latest: 2
                listed: True
                default level: BACKWARD
                set level: {'compatibility': 'NONE'}
                level: NONE
                read-only: READONLY
                while read-only: error 422 42205
                mode removed: READONLY
                unchecked: 3
                delete version: 1
                versions: [2, 3]
                delete: [2, 3]
                delete for good: [1, 2, 3]
                gone: error 404 40401
                """);
    }
}
