package io.corvid.connect.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.connect.secret.ClearPasswords;
import io.corvid.connect.secret.FakeSecrets;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.runtime.rest.entities.ConfigInfo;
import org.apache.kafka.connect.runtime.rest.entities.ConfigInfos;
import org.apache.kafka.connect.runtime.rest.entities.ConfigValueInfo;
import org.junit.jupiter.api.Test;

class RedactionTest {
    private final Redaction redaction = new Redaction(
            new ClearPasswords(new FakeSecrets().with("open-long", "long secret")),
            Map.of("pin", "${vault:open-pin}", "password", "typed in clear"));

    private static ConfigInfo rejected(String key, String value) {
        return new ConfigInfo(null, new ConfigValueInfo(key, value, List.of(), List.of("Bad: " + value), true));
    }

    @Test
    void aValidationRepeatsNoSecretHoweverShort() {
        ConfigInfos result = redaction.of(
                new ConfigInfos(
                        "C", 2, List.of(), List.of(rejected("pin", "4711"), rejected("password", "typed in clear"))),
                Map.of("pin", "4711", "password", "typed in clear"));

        assertThat(result.configs())
                .map(each ->
                        each.configValue().value() + " " + each.configValue().errors())
                .containsExactly(
                        "${vault:open-pin} [pin is not valid with the secret of its placeholder.]",
                        "[hidden] [Bad: [hidden]]");
    }

    @Test
    void aTraceKeepsAllButItsSecrets() {
        Throwable failure = new IllegalStateException("typed in clear", new IOException("with long secret"));
        assertThat(redaction.of(failure).toString())
                .startsWith("java.lang.IllegalStateException: [hidden]")
                .contains("Caused by: java.io.IOException: with [hidden]", "RedactionTest.java");
    }
}
