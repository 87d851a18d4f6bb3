package io.corvid.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class ServerSettingsTest {
    @Test
    void aProfilesStoresSecureTheClientsPortAndTheQuorumAndZooKeepersOwnKeysWin() {
        Properties settings = ServerSettings.of(
                Map.of(
                        "clientPort",
                        "2281",
                        "listeners",
                        "SSL://:9092",
                        "ssl.keystore.location",
                        "/node.p12",
                        "ssl.client.auth",
                        "required",
                        "ssl.quorum.keyStore.location",
                        "/quorum.p12",
                        "tickTime",
                        "500"),
                Path.of("/data"));

        assertThat(settings)
                .containsAllEntriesOf(Map.of(
                        "secureClientPort",
                        "2281",
                        "ssl.keyStore.location",
                        "/node.p12",
                        "ssl.quorum.keyStore.location",
                        "/quorum.p12",
                        "ssl.clientAuth",
                        "need",
                        "tickTime",
                        "500",
                        "dataDir",
                        "/data/zookeeper"))
                .doesNotContainKeys("clientPort", "listeners", "ssl.keystore.location");
    }

    @Test
    void withNoPortItListensOnLoopbackOnly() {
        assertThat(ServerSettings.of(Map.of(), Path.of("/data"))).containsEntry("clientPortAddress", "127.0.0.1");
    }

    @Test
    void noProfileLeavesItOpenSilently() {
        assertThat(ServerSettings.of(Map.of("sasl.kerberos.service.name", "kafka"), Path.of("/data")))
                .containsEntry("enforce.auth.enabled", "true");
        assertThatThrownBy(() -> ServerSettings.of(Map.of("ssl.keystore.key", "x"), Path.of("/data")))
                .hasMessageContaining("ssl.keystore.location");
    }
}
