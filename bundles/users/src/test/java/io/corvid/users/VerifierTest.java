package io.corvid.users;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class VerifierTest {
    /** Every later release must read it. */
    private static final String FORMAT_ONE =
            "1 1000 AAECAwQFBgcICQoLDA0ODw== 3Dy7ewgJq0t8GTF1b1KpW0nVdEyuhilLF0xWEH7VwqA=";

    private final Verifier verifier = new Verifier();

    @Test
    void aPasswordThatMatchedOnceCountsOnlyWhileItsHashStays() throws IOException {
        assertThat(verifier.matches("a", FORMAT_ONE, "пароль")).isTrue();
        assertThat(verifier.matches("a", FORMAT_ONE, "Пароль")).isFalse();

        assertThat(verifier.matches("a", null, "пароль")).isFalse();
        assertThat(verifier.matches("a", FORMAT_ONE.replaceFirst("1", "2"), "пароль"))
                .isFalse();
    }

    @Test
    void eachHashHasItsOwnSalt() throws IOException {
        String stored = PasswordHash.of("password");

        assertThat(verifier.matches("a", stored, "password")).isTrue();
        assertThat(PasswordHash.of("password")).startsWith("1 600000 ").isNotEqualTo(stored);
    }
}
