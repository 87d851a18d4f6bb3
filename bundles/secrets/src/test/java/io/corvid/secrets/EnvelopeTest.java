package io.corvid.secrets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class EnvelopeTest {
    private static final MasterKeys KEYS = MasterKeys.generate();

    @Property(seed = "4", tries = 200)
    void anyTextOpensAndNoChangedCharacterDoes(
            @ForAll @CharRange(from = '\u0001', to = '\u04ff') String secret, @ForAll @IntRange(max = 1000) int place)
            throws IOException {
        String envelope = Envelope.seal(secret, KEYS);
        StringBuilder changed = new StringBuilder(envelope);
        int at = place % envelope.length();
        changed.setCharAt(at, envelope.charAt(at) == 'a' ? 'b' : 'a');

        assertThat(Envelope.open(envelope, KEYS)).isEqualTo(secret);
        assertThat(Envelope.seal(secret, KEYS)).isNotEqualTo(envelope);
        assertThatThrownBy(() -> Envelope.open(changed.toString(), KEYS)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> Envelope.open(envelope.substring(0, at), KEYS)).isInstanceOf(IOException.class);
    }

    /** Every later release must read these two. The file is as an editor on Windows leaves it. */
    @Test
    void formatOneIsRead() throws IOException {
        MasterKeys keys = MasterKeys.parse(
                "\uFEFFcorvid-master-key 1 \r\n0123abcd AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=\r\n\r\n");

        assertThat(Envelope.open("v1.0123abcd.BwcHBwcHBwcHBwcH39V27L6PB0oWJsIMiw4sBQDBi2i3V38dQTMXGA", keys))
                .isEqualTo("пароль");
    }

    @Test
    void laterFormatsAreRefused() {
        assertThatThrownBy(() -> MasterKeys.parse("corvid-master-key 2\nx")).hasMessageContaining("later release");
        assertThatThrownBy(() -> Envelope.open("v2.x", KEYS)).hasMessageContaining("later release");
    }
}
