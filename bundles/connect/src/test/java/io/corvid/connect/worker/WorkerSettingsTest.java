package io.corvid.connect.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkerSettingsTest {
    private static final Map<String, Object> NODE = Map.of(
            "bootstrap.servers", "broker:9094",
            "security.protocol", "SASL_SSL",
            "ssl.truststore.location", "/trust.p12",
            "ssl.keystore.location", "/node.p12",
            "sasl.jaas.config", new Password("the node's login"));

    @Test
    void connectorsLearnTheWayToTheClusterAndNoneOfTheNodesCredentials() throws IOException {
        WorkerSettings settings = WorkerSettings.of(Map.of(), NODE, Map.of());

        assertThat(settings.own()).containsAllEntriesOf(NODE);
        assertThat(settings.shared())
                .containsEntry("bootstrap.servers", "broker:9094")
                .containsEntry("consumer.ssl.truststore.location", "/trust.p12")
                .containsEntry("config.storage.topic", "__corvid_connect_configs_corvid-connect");
        assertThat(settings.shared().keySet()).noneMatch(key -> key.contains("keystore") || key.contains("jaas"));
        assertThat(settings.connectorsLackCredentials(false)).isTrue();
    }

    @Test
    void theFilesCredentialsAreTheConnectorsAndDoNotMixWithTheNodes() throws IOException {
        WorkerSettings settings = WorkerSettings.of(
                Map.of("sasl.jaas.config", "common", "consumer.sasl.jaas.config", "sinks", "ssl.key.password", "x"),
                NODE,
                Map.of());

        assertThat(settings.shared())
                .containsEntry("producer.sasl.jaas.config", "common")
                .containsEntry("consumer.sasl.jaas.config", "sinks");
        assertThat(settings.own()).containsAllEntriesOf(NODE).doesNotContainKey("ssl.key.password");
        assertThat(settings.sharedLogins())
                .containsExactlyInAnyOrder(
                        "producer.override.sasl.jaas.config",
                        "consumer.override.sasl.jaas.config",
                        "admin.override.sasl.jaas.config");
        assertThat(settings.connectorsLackCredentials(false)).isFalse();
    }

    @Test
    void aTokensSecretIsPartOfTheCommonLogin() throws IOException {
        String secret = "sasl.oauthbearer.client.credentials.client.secret";
        assertThat(WorkerSettings.of(Map.of(secret, "x"), NODE, Map.of()).sharedLogins())
                .contains("producer.override." + secret);
    }

    @Test
    void aNodeThatLogsInByAJaasFileIsRefused() {
        Map<String, Object> node = Map.of("bootstrap.servers", "broker:9094", "security.protocol", "sasl_ssl");
        assertThatIOException()
                .isThrownBy(() -> WorkerSettings.of(Map.of(), node, Map.of()))
                .withMessageContaining("corvid.client.sasl.jaas.config");
    }

    @Test
    void aStockFileMeansWhatItMeansInKafka() throws IOException {
        Map<String, String> file = Map.of("bootstrap.servers", "other:9092", "group.id", "g", "sasl.jaas.config", "x");
        WorkerSettings settings = WorkerSettings.of(file, Map.of(), Map.of());

        assertThat(settings.asNode()).isFalse();
        assertThat(settings.own()).containsAllEntriesOf(file).containsEntry("config.storage.topic", "g-configs");
        assertThat(settings.shared()).doesNotContainKey("producer.sasl.jaas.config");
    }

    @ParameterizedTest
    @CsvSource({
        "admin.listeners, http://:8084, Remove it",
        "listeners.https.ssl.client.auth, required, corvid.connect.ssl.*",
        "connect.protocol, eager, sessioned"
    })
    void whatWouldGoRoundTheGuardIsRefused(String key, String value, String remedy) {
        assertThatIOException()
                .isThrownBy(() -> WorkerSettings.of(Map.of(key, value), NODE, Map.of()))
                .withMessageContaining(remedy);
    }
}
