package io.corvid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretInputTest {
    private static String piped(byte[] input) {
        return SecretInput.piped(new ByteArrayInputStream(input));
    }

    @ParameterizedTest
    @ValueSource(strings = {" я=$\" ", " я=$\" \n", " я=$\" \r\n", "\uFEFF я=$\" \r\n"})
    void theLineEndThatEchoOrAnEditorAddsIsNoPartOfIt(String input) {
        assertThat(piped(input.getBytes(UTF_8))).isEqualTo(" я=$\" ");
    }

    @Test
    void otherLineEndsStay() {
        assertThat(piped("a\nb\n\n".getBytes(UTF_8))).isEqualTo("a\nb\n");
    }

    @Test
    void whatIsNoTextOrTooLargeIsRefused() {
        assertThatThrownBy(() -> piped("я".getBytes(Charset.forName("windows-1251"))))
                .hasMessageContaining("UTF-8");
        assertThatThrownBy(() -> piped(new byte[65 << 10])).hasMessageContaining("64 KB");
    }
}
