package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Kdc;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Tokens;
import io.corvid.itests.support.Vault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each mistake in a node's credentials stops its start with the setting and the cause, and with no secret. */
class RefusedCredentialsIT {
    private static final String MARK = "planted";
    private static final String OAUTH = "org.apache.kafka.common.security.oauthbearer.";

    private final Node node = new Node();

    private void assertRefused(List<String> flags, String... parts) {
        node.startAndFail(flags.toArray(String[]::new)).assertFailedWith(parts);
        assertThat(node.data().resolve("kafka/meta.properties")).doesNotExist();
        assertThat(node.process().output()).doesNotContain(MARK);
        assertThat(Program.run("grep", "-rl", MARK, node.data()).out()).isEmpty();
    }

    private void assertRefused(String... parts) {
        assertRefused(List.of(), parts);
    }

    private Node withSasl(String mechanism, String login) {
        node.properties().listener("SASL", "SASL_PLAINTEXT");
        return node.set("sasl.enabled.mechanisms", mechanism)
                .set("listener.name.sasl." + mechanism.toLowerCase(Locale.ROOT) + ".sasl.jaas.config", login);
    }

    @Test
    @Tag("slow")
    void aWrongMasterKey() {
        node.cli("secret", "init").assertSucceeded();
        node.set("delegation.token.secret.key", new Node().encrypt(MARK));
        assertRefused("delegation.token.secret.key has ${encrypted:", "which the master key file lacks");
    }

    @Test
    void aSecretInAFieldOfTheWrongType() {
        node.set("log.cleanup.policy", node.encrypt("delete," + MARK));
        assertRefused("Kafka refuses the secret that the placeholder in log.cleanup.policy gives");
    }

    @Test
    @Tag("slow")
    void aKeyThatOneOfKafkasOwnProvidersLacks() {
        node.set("config.providers", "env")
                .set("config.providers.env.class", "org.apache.kafka.common.config.provider.EnvVarConfigProvider")
                .set("delegation.token.secret.key", "${env:ABSENT}");
        assertRefused("delegation.token.secret.key has ${env:ABSENT}", "has no value");
    }

    @Test
    @Tag("slow")
    void aRefusedLoginToVault() {
        Vault.SHARED.enrol(node, Vault.SHARED.secureAddress(), Map.of());
        node.set("corvid.vault.secret.id", node.encrypt(MARK))
                .set("delegation.token.secret.key", "${vault:secret/open/a:b}");
        assertRefused(
                List.of("--profile", "vault"),
                "delegation.token.secret.key",
                "the login to Vault failed",
                "corvid.vault.role.id");
    }

    @Test
    void aPasswordInClearUnderASecureProfile() {
        withSasl("PLAIN", "org.apache.kafka.common.security.plain.PlainLoginModule required user_a=\"" + MARK + "\";")
                .set("ssl.key.password", MARK);
        assertRefused(
                List.of("--profile", "TLS"), "allows no password in clear", "plain.sasl.jaas.config, ssl.key.password");
    }

    @Test
    @Tag("slow")
    void anExpiredCertificateAfterAWarningOfItsPassword() {
        node.properties()
                .mutualTls()
                .set(
                        "ssl.keystore.location",
                        Certificates.AUTHORITY
                                .issue("broker", Duration.ofMinutes(-1))
                                .keystore());
        assertRefused("ssl.keystore.location", "CN=broker", "expired on");
        assertThat(node.process().output()).contains("There is a password in clear in ssl.keystore.password");
    }

    @Test
    @Tag("slow")
    void serialNumbersOfSeveralIssuers() {
        node.properties()
                .mutualTls()
                .set("corvid.principal", "serial")
                .set(
                        "ssl.truststore.location",
                        Certificates.writeTruststore(
                                Project.scratch("trust").resolve("ca.pem"),
                                Certificates.AUTHORITY,
                                Certificates.authority("Other")));
        assertRefused("CN=Other; CN=Test authority", "Set corvid.principal.issuer");
    }

    @Test
    @Tag("slow")
    void aKeytabWithoutThePrincipal() {
        Kdc.SHARED.enrol(withSasl("GSSAPI", Kdc.login(Kdc.SHARED.services(), "kafka/elsewhere")));
        assertRefused("listener.name.sasl.gssapi.sasl.jaas.config", "has no key for kafka/elsewhere@" + Kdc.REALM);
    }

    @Test
    @Tag("slow")
    void aClockTooFarOff() {
        String library = Program.run("faketime", "now", "printenv", "LD_PRELOAD")
                .assertSucceeded()
                .out()
                .strip();
        Kdc.SHARED
                .enrol(withSasl("GSSAPI", Kdc.login(Kdc.SHARED.services(), "kafka/localhost")))
                .withEnvironment("LD_PRELOAD", library)
                .withEnvironment("FAKETIME", "+1h")
                .withEnvironment("FAKETIME_DONT_FAKE_MONOTONIC", "1")
                .withEnvironment("FAKETIME_FORCE_MONOTONIC_FIX", "0");
        assertRefused("gssapi.sasl.jaas.config", "clock is too far off");
    }

    @Test
    void tokensWithNoExpectedIssuerAndAudience() {
        withSasl("OAUTHBEARER", OAUTH + "OAuthBearerLoginModule required;")
                .set(
                        "listener.name.sasl.oauthbearer.sasl.server.callback.handler.class",
                        OAUTH + "OAuthBearerValidatorCallbackHandler")
                .set("sasl.oauthbearer.jwks.endpoint.url", new Tokens().keys());
        assertRefused("Set sasl.oauthbearer.expected.issuer and sasl.oauthbearer.expected.audience");
    }

    @Test
    @Tag("slow")
    void anHttpListenerOffLoopbackWithNoLogin() {
        node.set("corvid.http.listener", "http://0.0.0.0:" + node.httpPort());
        assertRefused("is not on loopback, and has no authentication", "corvid.http.authentication");
    }

    @Test
    @Tag("slow")
    void trialMaterialThatWasCopiedOffLoopback() {
        Path trial;
        try (Node lone = new Node().start("--profile", "tls")) {
            trial = lone.data().resolve("trial");
        }
        node.set("listeners", node.properties().get("listeners").replaceFirst("127.0.0.1", "0.0.0.0"))
                .set("advertised.listeners", "PLAINTEXT://" + node.properties().address("PLAINTEXT"));
        assertRefused(List.of("--profile", "tls"), "trial material is only for a lone node on loopback");

        node.set("ssl.keystore.type", "PEM").set("ssl.keystore.location", trial.resolve("node.pem"));
        assertRefused(List.of("--profile", "tls"), "is not on loopback, and has trial material");
    }
}
