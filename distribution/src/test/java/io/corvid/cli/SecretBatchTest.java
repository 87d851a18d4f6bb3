package io.corvid.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.secrets.MasterKeys;
import java.io.IOException;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class SecretBatchTest {
    private final MasterKeys keys = MasterKeys.generate();

    private Properties encrypt(String json, Properties present) throws IOException {
        return new ObjectMapper().readValue(SecretBatch.encrypt(json.getBytes(UTF_8), present, keys), Properties.class);
    }

    @Test
    void onlyThePlaceholderOfASecretThatHasChangedChanges() throws IOException {
        Properties first = encrypt("{\"a\":\"same\",\"b\":\"same\",\"c\":1234}", new Properties());

        Properties second = encrypt("{\"a\":\"same\",\"b\":\"other\",\"c\":1234}", first);

        assertThat(second)
                .containsEntry("a", first.get("a"))
                .containsEntry("c", first.get("c"))
                .doesNotContainEntry("b", first.get("b"));
    }

    @Test
    void badInputIsRefusedAndNotRepeated() {
        assertThatThrownBy(() -> encrypt("{\"a\": planted}", new Properties()))
                .hasMessageContaining("JSON object")
                .hasMessageNotContaining("planted")
                .hasNoCause();
        assertThatThrownBy(() -> encrypt("{\"a\": null}", new Properties())).hasMessage("The secret for a is empty.");
    }
}
