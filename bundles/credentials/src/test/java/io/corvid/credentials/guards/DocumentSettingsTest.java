package io.corvid.credentials.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DocumentSettingsTest {
    private static String noise(long seed, int length) {
        return new Random(seed)
                .ints(length, 0x400, 0x500)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    @Property(seed = "1", tries = 20)
    void aTextComesBackWholeFromSettingsThatTheControllerTakes(@ForAll long seed) throws IOException {
        String text = noise(seed, Math.floorMod(seed, 200_000)) + "${file:/etc/passwd}";

        Map<String, String> settings = DocumentSettings.encode("policy", text);

        assertThat(settings.values()).allMatch(value -> value.length() < Short.MAX_VALUE && !value.contains("$"));
        assertThat(DocumentSettings.decode("policy", settings)).contains(text);
    }

    /** Every later release must read this. */
    @Test
    void formatOneIsRead() throws IOException {
        Map<String, String> stored = Map.of(
                "corvid.document.policy",
                "1 2 0",
                "corvid.document.policy.0",
                "H4sIAAAAAAAAA8tI",
                "corvid.document.policy.1",
                "zcnJBwCGphA2BQAAAA==");

        assertThat(DocumentSettings.decode("policy", stored)).contains("hello");
    }

    @Test
    void whatIsTooLargeDamagedOrOfALaterFormatIsRefused() {
        assertThatThrownBy(() -> DocumentSettings.encode("policy", noise(1, 1_500_000)))
                .hasMessageContaining("the limit is 1048576");
        assertThatThrownBy(() -> DocumentSettings.decode("policy", Map.of("corvid.document.policy", "1 1 0")))
                .hasMessage("it is damaged");
        assertThatThrownBy(() -> DocumentSettings.decode("policy", Map.of("corvid.document.policy", "2 x")))
                .hasMessageContaining("later release");
    }
}
