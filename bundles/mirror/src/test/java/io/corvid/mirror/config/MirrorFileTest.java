package io.corvid.mirror.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.mirror.MirrorSourceConnector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MirrorFileTest {
    private final Map<String, String> file = new HashMap<>(Map.of(
            "clusters", "a, b",
            "a.bootstrap.servers", "localhost:1",
            "b.bootstrap.servers", "localhost:2",
            "a->b.enabled", "true"));

    private MirrorFile read() {
        return MirrorFile.of(file, file, Set.of(), MirrorSourceConnector.class);
    }

    private static FlowSettings flow(MirrorFile read) {
        return read.flows().stream().filter(FlowSettings::enabled).findFirst().orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a->b.producer.max.request.size    | Write b.producer.max.request.size.
            producer.compression.type         | Write b.producer.compression.type.
            a.producer.batch.size             | Write b.producer.batch.size.
            b.consumer.fetch.min.bytes        | Write a.consumer.fetch.min.bytes.
            target.cluster.producer.linger.ms | Write b.producer.linger.ms.
            a->b.offset.flush.interval.ms     | Write b.offset.flush.interval.ms.
            a->c.topics                       | A flow is SOURCE->TARGET, of two of the clusters {a,b}.
            topcs                             | Check its spelling
            b.producer.linger.ms              |
            a.consumer.fetch.min.bytes        |
            a->b.producer.override.linger.ms  |
            a->b.topics                       |
            tasks.max                         |
            corvid.survey.interval.seconds    |
            """)
    void aKeyThatDoesNothingIsReportedWithTheOneThatWorks(String key, String remedy) {
        file.put(key, "1");

        if (remedy == null) {
            assertThat(read().advice()).isEmpty();
        } else {
            assertThat(read().advice())
                    .singleElement()
                    .asString()
                    .startsWith(key)
                    .contains(remedy);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a->b.enabled                   | false | No flow is enabled
            a->b.enabled                   | yes   | write true or false
            clusters                       | a b   | with commas between the aliases
            clusters                       | A, b  | Set A.bootstrap.servers, in the same letter case
            corvid.schemas.context         | a:b   | letters, digits
            corvid.survey.interval.seconds | 0     | at least 1
            """)
    void aFileThatCannotWorkIsRefused(String key, String value, String message) {
        file.put(key, value);

        assertThatThrownBy(this::read).isInstanceOf(ConfigException.class).hasMessageContaining(message);
    }

    @Test
    void anAliasWithADotIsRefusedOnlyWhereItsTopicsWouldCircle() {
        file.putAll(
                Map.of("clusters", "a, b, dc.c", "dc.c.bootstrap.servers", "localhost:3", "dc.c->b.enabled", "true"));
        assertThat(read().flows()).filteredOn(FlowSettings::enabled).hasSize(2);

        file.put("b->dc.c.enabled", "true");
        assertThatThrownBy(this::read).hasMessageContaining("The alias dc.c has the separator");
    }

    @Test
    void aNoBreakSpaceInAListIsASpace() {
        file.put("topics", "orders,\u00A0payments");
        file.putAll(MirrorFile.withPlainSpaces(file));

        assertThat(flow(read()).stock().mirrorsTopic("payments")).isTrue();
    }

    @Test
    void theFileWinsOverTheDefaults() {
        assertThat(flow(read()).worker().worker()).containsEntry("producer.enable.idempotence", "true");
        file.put("b.producer.acks", "1");
        file.put("b.producer.max.request.size", "1000");

        assertThat(flow(read()).worker().worker())
                .containsEntry("producer.max.request.size", "1000")
                .doesNotContainKey("producer.enable.idempotence");
    }

    @Test
    void whatConnectStoresHoldsNoSecret() {
        file.put("a.ssl.keystore.password", "hunter-2");
        file.put("a.sasl.oauthbearer.assertion.private.key.passphrase", "hunter-2 too");
        file.put("a.ssl.truststore.location", "${vault:secret/a:path}");
        Map<String, String> resolved = new HashMap<>(file);
        resolved.put("a.ssl.truststore.location", "/from/vault");

        MirrorFile read = MirrorFile.of(file, resolved, Set.of(), MirrorSourceConnector.class);

        assertThat(flow(read).worker().connectors().toString())
                .contains("${corvid:a.ssl.keystore.password}")
                .doesNotContain("hunter-2", "/from/vault");
    }

    @Test
    void oppositeFlowsThatKeepNamesLoopOnlyOnTopicsThatBothMirror() {
        file.putAll(Map.of(
                "replication.policy.class", "org.apache.kafka.connect.mirror.IdentityReplicationPolicy",
                "b->a.enabled", "true",
                "b->a.topics", "both"));

        assertThat(flow(read()).loops("both")).isTrue();
        assertThat(flow(read()).loops("one-way")).isFalse();
    }
}
