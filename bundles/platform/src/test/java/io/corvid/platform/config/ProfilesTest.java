package io.corvid.platform.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.api.command.CommandException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfilesTest {
    private static final Map<String, String> LONE = Map.of(
            "process.roles", "broker,controller",
            "listeners", "plaintext://127.0.0.1:9092, CONTROLLER://[::1]:9093",
            "controller.listener.names", "CONTROLLER");

    private static Map<String, String> applied(String profiles, Map<String, String> more) throws CommandException {
        Settings settings =
                Settings.NONE.overriddenBy(LONE).overriddenBy(more).overriddenBy(Map.of(Settings.PROFILES, profiles));
        return Profiles.apply(settings, new Profiles.Machine(Path.of("/trial"), false))
                .values();
    }

    @ParameterizedTest
    @CsvSource({"tls,SSL", "'Audit, MTLS',SSL", "kerberos,SASL_PLAINTEXT", "'kerberos,tls',SASL_SSL"})
    void noListenerStaysPlaintextOrIsCalledSo(String profiles, String protocol) throws CommandException {
        Map<String, String> values = applied(profiles, Map.of("listener.name.plaintext.num.network.threads", "2"));

        assertThat(values)
                .containsEntry("listeners", protocol + "://127.0.0.1:9092, CONTROLLER://[::1]:9093")
                .containsEntry(
                        "listener.security.protocol.map", "CONTROLLER:" + protocol + "," + protocol + ":" + protocol)
                .containsEntry("inter.broker.listener.name", protocol)
                .containsEntry(ListenerUpgrade.prefix(protocol) + "num.network.threads", "2");
        assertThat(values.get(Settings.FEATURES)).contains("broker", "trial");
    }

    @Test
    void mutualTlsWinsOverALaxSettingAndOwnStoresNeedNoTrial() throws CommandException {
        Map<String, String> values = applied(
                "mtls",
                Map.of(
                        "listener.name.controller.ssl.client.auth",
                        "none",
                        "ssl.keystore.location",
                        "/own.p12",
                        "ssl.truststore.location",
                        "/ca.p12",
                        "listeners",
                        "PLAINTEXT://:9092"));

        assertThat(values)
                .containsEntry("listener.name.controller.ssl.client.auth", "required")
                .containsEntry(Settings.FEATURES, "broker");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            listeners                | PLAINTEXT://:9092
            listeners                | PLAINTEXT://127.0.0.1:9092,CONTROLLER://10.0.0.1:9093
            advertised.listeners     | PLAINTEXT://localhost.bank.example:9092
            process.roles            | broker
            controller.quorum.voters | 1@127.0.0.1:9093,2@127.0.0.1:9094
            """)
    void trialMaterialIsForALoneNodeOnLoopback(String key, String value) {
        assertThatThrownBy(() -> applied("kerberos", Map.of(key, value)))
                .hasMessageContainingAll("only for a lone node on loopback", "corvid.kerberos.keytab");
    }

    @Test
    void anUnknownProfileIsRefused() {
        assertThatThrownBy(() -> applied("ssl", Map.of())).hasMessageContaining("There are: tls, mtls");
    }

    @Test
    void mutualTlsNeverTrustsThePublicAuthorities() {
        assertThatThrownBy(() -> applied("mtls", Map.of("ssl.keystore.location", "/own.p12")))
                .hasMessageContaining("needs ssl.truststore.location");
    }

    @Test
    void kerberosLeavesNoListenerAnonymous() throws CommandException {
        assertThat(applied(
                        "kerberos",
                        Map.of(
                                "listeners",
                                "SSL://127.0.0.1:9092",
                                "inter.broker.listener.name",
                                "SSL",
                                "sasl.enabled.mechanisms",
                                "PLAIN")))
                .containsEntry("listener.security.protocol.map", "CONTROLLER:SASL_PLAINTEXT,SSL:SASL_SSL")
                .containsEntry("listener.name.controller.sasl.enabled.mechanisms", "GSSAPI");
    }

    @Test
    void theOptionAddsToTheFilesProfiles() {
        Settings file = Settings.NONE.overriddenBy(Map.of(Settings.PROFILES, "mtls"));

        assertThat(file.overriddenBy(Map.of(Settings.PROFILES, "audit"))
                        .withProfilesOf(file)
                        .profiles())
                .containsExactly("audit", "mtls");
    }
}
