package io.corvid.platform.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.api.command.CommandException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KnownKeysTest {
    private final KnownKeys keys = new KnownKeys(List.of(
            new Key("corvid.network", "corvid.broker", List.of("netty", "kafka")),
            new Key("corvid.http.listener", "corvid.http", List.of())));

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
