package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Unchecked;
import io.corvid.itests.support.Vault;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.config.ConfigData;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.provider.ConfigProvider;
import org.apache.kafka.common.security.auth.SslEngineFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The jars in {@code clients/}, each on a class path that has nothing else of Corvid's. */
class ClientJarsIT {
    private static final String VAULT = "io.corvid.secrets.vault.kafka.VaultConfigProvider";

    private static Object instance(String jar, String name) {
        return Unchecked.get(() -> {
            URL file = Archive.shared()
                    .home()
                    .resolve("clients/corvid-" + jar + "-" + Project.VERSION + ".jar")
                    .toUri()
                    .toURL();
            ClassLoader kafkaOnly = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
                @Override
                protected Class<?> findClass(String wanted) throws ClassNotFoundException {
                    return wanted.matches("org\\.(apache\\.kafka|slf4j)\\..*")
                            ? Class.forName(wanted)
                            : super.findClass(wanted);
                }
            };
            return new URLClassLoader(new URL[] {file}, kafkaOnly)
                    .loadClass(name)
                    .getConstructor()
                    .newInstance();
        });
    }

    @SafeVarargs
    private static ConfigProvider vault(Map<String, ?>... parameters) {
        Map<String, Object> all = new HashMap<>(Map.of(
                "address",
                Vault.SHARED.secureAddress(),
                "truststore.type",
                "PEM",
                "truststore.location",
                Certificates.AUTHORITY.certificateFile()));
        Stream.of(parameters).forEach(all::putAll);
        ConfigProvider provider = (ConfigProvider) instance("secrets-vault", VAULT);
        provider.configure(all);
        return provider;
    }

    private static String password(ConfigProvider provider, String path) {
        return provider.get(path, Set.of("password")).data().get("password");
    }

    private static String newToken() {
        return Vault.SHARED
                .write("auth/token/create", Map.of("policies", List.of("node")))
                .at("/auth/client_token")
                .asText();
    }

    @BeforeAll
    static void store() {
        Vault.SHARED.put("open/app", Map.of("password", "two"));
        Vault.SHARED.write("sys/mounts/teams/old", Map.of("type", "kv", "options", Map.of("version", "1")));
        Vault.SHARED.write("teams/old/app", Map.of("password", "one", "ttl", "2s"));
    }

    @Test
    void bothVersionsOfKvAreReadWhetherFoundOutOrListed() throws IOException {
        for (String listed : List.of("", "secret:2, /teams/old/ : 1")) {
            try (ConfigProvider provider = vault(Map.of("token", newToken(), "kv.mounts", listed))) {
                assertThat(password(provider, "secret/open/app")).isEqualTo("two");
                assertThat(password(provider, "teams/old/app")).isEqualTo("one");
                assertThatThrownBy(() -> provider.get("secret/open/app", Set.of("absent")))
                        .isInstanceOf(ConfigException.class)
                        .hasMessageContaining("${vault:secret/open/app:absent}");
            }
        }
    }

    @Test
    void aCertificateLogsIn() throws IOException {
        Vault.SHARED.write("sys/auth/machines", Map.of("type", "cert"));
        Vault.SHARED.write(
                "auth/machines/certs/app",
                Map.of(
                        "certificate",
                        Files.readString(Certificates.AUTHORITY.certificateFile()),
                        "token_policies",
                        "node"));
        Map<String, ?> login = Map.of("auth.mount", "machines", "keystore.password", Certificates.PASSWORD);

        try (ConfigProvider ours = vault(login, Map.of("keystore.location", Certificates.CLIENT.keystore()));
                ConfigProvider impostor = vault(login, Map.of("keystore.location", Certificates.IMPOSTOR.keystore()))) {
            assertThat(password(ours, "secret/open/app")).isEqualTo("two");
            assertThatThrownBy(() -> password(impostor, "secret/open/app"))
                    .hasMessageContaining("the login to Vault failed");
        }
    }

    @Test
    void aRevokedTokenIsAFailedLoginAndNoMissingSecretUntilItsFileHasAnother() throws IOException {
        String token = newToken();
        Path file = Files.writeString(Project.scratch("token").resolve("token"), token + "\r\n");
        try (ConfigProvider provider = vault(Map.of("token.file", file, "cache.ms", 0))) {
            assertThat(password(provider, "secret/open/app")).isEqualTo("two");

            Vault.SHARED.write("auth/token/revoke", Map.of("token", token));
            assertThatThrownBy(() -> password(provider, "secret/open/app"))
                    .hasMessageContaining("the login to Vault failed")
                    .hasMessageNotContaining(token);

            Files.writeString(file, newToken());
            assertThat(password(provider, "secret/open/app")).isEqualTo("two");
        }
    }

    @Test
    @Tag("slow")
    void aCachedSecretsTimeShrinksAndThenItIsReadAgain() throws IOException {
        Vault.SHARED.write("teams/old/rotating", Map.of("password", "old", "ttl", "5s"));
        try (ConfigProvider provider = vault(Vault.SHARED.role("cached", Map.of()))) {
            long first = provider.get("teams/old/rotating").ttl();
            Vault.SHARED.write("teams/old/rotating", Map.of("password", "new"));
            ConfigData second = provider.get("teams/old/rotating");

            assertThat(first).isLessThanOrEqualTo(5000);
            assertThat(second.ttl()).isLessThan(first);
            assertThat(second.data()).containsEntry("password", "old");
            Poll.eventually()
                    .until(() -> password(provider, "teams/old/rotating").equals("new"));
        }
    }

    @Test
    void anUntrustedOrDistantPlainVaultIsRefused() throws IOException {
        assertThatThrownBy(() -> vault(Map.of("token", "t", "address", "http://vault.invalid:8200")))
                .hasMessageContaining("http:// is for loopback only");
        try (ConfigProvider provider = vault(Map.of(
                "token",
                "t",
                "truststore.location",
                Certificates.authority("Other").certificateFile()))) {
            assertThatThrownBy(() -> password(provider, "secret/open/app"))
                    .hasMessageContaining("certificate that is not accepted");
        }
    }

    @Test
    void anEncryptedSecretOpensAndCanBeEscapedForJaas() throws IOException {
        Node owner = new Node();
        String envelope = owner.encrypt("a \"quoted\" secret").replaceAll("^.*:|}$", "");
        try (ConfigProvider provider =
                (ConfigProvider) instance("secrets", "io.corvid.secrets.kafka.EncryptedConfigProvider")) {
            provider.configure(Map.of("master.key.file", owner.masterKey(), "escape", "jaas"));

            assertThat(provider.get("", Set.of(envelope)).data()).containsEntry(envelope, "a \\\"quoted\\\" secret");
            assertThatThrownBy(() -> provider.get("", Set.of("a-password")))
                    .hasMessageContaining("it is damaged")
                    .hasMessageNotContaining("a-password");
        }
    }

    @Test
    void aClientsStoresReload() throws IOException {
        Path file = Certificates.CLIENT.writeKeystore(Project.scratch("client").resolve("client.p12"), "PKCS12");
        Clients client = Clients.tls("127.0.0.1:1", Certificates.CLIENT).with("ssl.keystore.location", file.toString());
        Map<String, Object> settings = new HashMap<>(new AdminClientConfig(client.settings()).values());
        settings.put("corvid.tls.reload.delay.ms", "0");
        try (SslEngineFactory factory =
                (SslEngineFactory) instance("credentials", "io.corvid.credentials.kafka.ReloadingSslEngineFactory")) {
            factory.configure(settings);
            Certificates renewed = Certificates.AUTHORITY.issue("client");
            renewed.writeKeystore(file, "PKCS12");

            Poll.eventually()
                    .until(() -> factory.keystore().getCertificate("key").equals(renewed.certificate()));
            assertThat(factory.createClientSslEngine("localhost", 1, "https")
                            .getSSLParameters()
                            .getEndpointIdentificationAlgorithm())
                    .isEqualTo("https");
        }
    }
}
