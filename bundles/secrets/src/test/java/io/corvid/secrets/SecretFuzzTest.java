package io.corvid.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import java.io.IOException;
import java.util.List;

/** Any text is tried as a secret, as an envelope and as a master key file. Only the envelope that was sealed opens. */
class SecretFuzzTest implements FuzzTarget {
    // A new key or nonce in each run would make the last run's corpus useless.
    private static final String KEYS = "corvid-master-key 1\n0123abcd AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=\n";
    private static final String SEALED = "v1.0123abcd.BwcHBwcHBwcHBwcH39V27L6PB0oWJsIMiw4sBQDBi2i3V38dQTMXGA";
    private static final Budget BUDGET = new Budget(1 << 20);

    @Override
    public List<Input> seeds() throws IOException {
        return List.of(
                Input.of(SEALED), Input.of(MasterKeys.parse(KEYS).withNewKey().format()));
    }

    @Override
    public void check(Input input) throws Exception {
        String text = input.text();
        MasterKeys keys = MasterKeys.parse(KEYS);

        assertThat(Envelope.open(Envelope.seal(text, keys), keys)).isEqualTo(text);
        assertThat(BUDGET.unlessRefused(IOException.class, () -> Envelope.open(text, keys))
                        .orElse(null))
                .isEqualTo(text.strip().equals(SEALED) ? "пароль" : null);
        assertThat(Envelope.abbreviate(text)).matches("(?s)(v1\\.[0-9a-f]{8}\\..{1,4})?\\.\\.\\.");

        MasterKeys read = BUDGET.unlessRefused(IOException.class, () -> MasterKeys.parse(text))
                .orElse(null);
        if (read != null) {
            assertThat(Envelope.open(Envelope.seal("text", read), MasterKeys.parse(read.format())))
                    .isEqualTo("text");
        }
    }
}
