package io.corvid.platform.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.api.command.CommandException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KnownKeysTest {
    private final KnownKeys keys = new KnownKeys(List.of(
            new Key("corvid.network", "corvid.broker", List.of("netty", "kafka")),
            new Key("corvid.client.", "corvid.broker", List.of()),
            new Key("corvid.audit.max.bytes", "corvid.audit", List.of(), OptionalLong.of(100)),
            new Key("corvid.http.listener", "corvid.http", List.of())));

    @Test
    void aKeyThatEndsWithADotTakesEveryKeyBelowIt() throws CommandException {
        keys.check("corvid.client.ssl.keystore.type");

        assertThat(keys.configurations(Settings.NONE.overriddenBy(Map.of("corvid.client.acks", "1"))))
                .isEqualTo(Map.of("corvid.broker", Map.of("corvid.client.acks", "1")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"99", "1GB", "1e6", "", "99999999999999999999"})
    void aNumberMustBeWholeAndLargeEnough(String value) {
        assertThatThrownBy(
                        () -> keys.configurations(Settings.NONE.overriddenBy(Map.of("corvid.audit.max.bytes", value))))
                .hasMessageEndingWith("a whole number of at least 100.");
    }

    @ParameterizedTest
    @CsvSource({
        "corvid.netwrok, corvid.network",
        "corvid.feature, corvid.features",
        "corvid.http.port, corvid.http.listener",
        "covrid.features, corvid.features",
        "corvid_network, corvid.network"
    })
    void aMisspeltKeyNamesTheNearest(String typed, String nearest) {
        assertThatThrownBy(() -> keys.check(typed))
                .hasMessage("There is no setting " + typed + ". Did you mean " + nearest + "?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"corvid.plugin.", "corvid.plugin.ldap", "corvid.plugin.ldap."})
    void aPluginsKeyNeedsANameAndAKey(String typed) {
        assertThatThrownBy(() -> keys.check(typed)).hasMessageContaining("corvid.plugin.<name>.<key>");
    }

    @Test
    void valuesGoToTheConfigurationsThatDeclareThem() throws CommandException {
        Settings settings = Settings.NONE.overriddenBy(Map.of(
                "CORVID.Network", " Kafka ", "corvid.plugin.ldap.bindDn.suffix", "o=bank", "num.io.threads", "8"));
        for (String key : settings.values().keySet()) {
            keys.check(key);
        }

        assertThat(keys.configurations(settings))
                .isEqualTo(Map.of(
                        "corvid.broker", Map.of("corvid.network", "kafka"),
                        "corvid.plugin.ldap", Map.of("bindDn.suffix", "o=bank")));
        assertThat(settings.kafka()).isEqualTo(Map.of("num.io.threads", "8"));
    }
}
