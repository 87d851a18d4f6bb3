package io.corvid.connect.secret;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectorRulesTest {
    private static final String KERBEROS = "com.sun.security.auth.module.Krb5LoginModule required ";

    @TempDir
    Path root;

    private ConnectorRules rules;

    @BeforeEach
    void layOut() throws IOException {
        Path data = Files.createDirectory(root.resolve("data"));
        Files.createSymbolicLink(root.resolve("link"), data);
        rules = new ConnectorRules(
                new NodeFiles(List.of(data), List.of(data.resolve("ca.pem"))),
                Set.of("producer.override.sasl.jaas.config"));
    }

    private String fault(String key, String value) {
        return rules.fault(key, value.replace("ROOT", root.toString()), Set.of(key))
                .orElse("");
    }

    @ParameterizedTest
    @CsvSource({
        "file, ROOT/data/new",
        "file, ROOT/link/new",
        "file, ROOT/absent/../data/new",
        "url, file://localhostROOT/%64ata/key",
        "url, jdbc:db://host?sslkey=ROOT/data/key&user=me",
        "sasl.jaas.config, " + KERBEROS + "useKeyTab=true keyTab=\"ROOT/data/keytab\";"
    })
    void theNodesFilesAreClosedByAnyName(String key, String value) {
        assertThat(fault(key, value)).startsWith(key + " names a file of the node's");
    }

    @ParameterizedTest
    @CsvSource({
        "file, ROOT/database/new",
        "ssl.truststore.location, ROOT/data/ca.pem",
        "url, https://example.com/data",
        "consumer.override.bootstrap.servers, elsewhere:9092",
        "sasl.jaas.config, " + KERBEROS + "useKeyTab=true keyTab=\"ROOT/own.keytab\";"
    })
    void aConnectorsOwnThingsPass(String key, String value) {
        assertThat(fault(key, value)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "source.cluster.config.providers.file.class, Any, cannot bring providers",
        "producer.override.bootstrap.servers, elsewhere:9092, Set producer.override.sasl.jaas.config",
        "sasl.jaas.config, " + KERBEROS + "useTicketCache=true;, as the node's user",
        "sasl.jaas.config, hunter2, malformed",
        "password, [hidden], PATCH"
    })
    void othersCredentialsAreOutOfReach(String key, String value, String remedy) {
        assertThat(fault(key, value)).contains(remedy).doesNotContain("hunter2");
    }

    @Test
    void theNodesFilesAreThoseWithItsKeysAndData() {
        assertThat(NodeFiles.namedIn(Map.of(
                        "listener.name.a.ssl.keystore.location", "/keys/node.p12",
                        "ssl.truststore.location", "/keys/trust.p12",
                        "log.dirs", "/one, /two",
                        "corvid.vault.token.file", "/run/token",
                        "sasl.jaas.config", KERBEROS + "keyTab=\"/keys/node.keytab\";")))
                .map(Path::toString)
                .containsExactlyInAnyOrder("/keys/node.p12", "/one", "/two", "/run/token", "/keys/node.keytab");
    }
}
