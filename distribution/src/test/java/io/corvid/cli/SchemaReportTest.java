package io.corvid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SchemaReportTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Test
    void anotherRegistrysMessagesStandInForDifferences() throws IOException {
        JsonNode answer = JSON.readTree("{\"is_compatible\":false,\"messages\":[\"{errorType:'TYPE_MISMATCH'}\"]}");

        assertThat(SchemaReport.verdict("a.avsc", "s", answer))
                .containsExactly("a.avsc is not compatible with s.", "  {errorType:'TYPE_MISMATCH'}");
    }

    @Test
    void aCompatibleSchemaShowsItsWarningsAndWhoMustApprove() throws IOException {
        JsonNode answer = JSON.readTree("""
                {"is_compatible":true,"compatibilityLevel":"FULL","messages":["again"],"consumers":["User:a","User:b"],
                 "differences":[{"version":2,"rule":"SCALE","path":"/p","description":"100%",
                   "remedy":"Keep it","breaking":false}]}
                """);

        assertThat(SchemaReport.verdict("a.avsc", "s", answer))
                .containsExactly(
                        "a.avsc is compatible with s (FULL).",
                        "  Warning at /p, against version 2: SCALE",
                        "    100%",
                        "    Remedy: Keep it",
                        "A new version needs the approval of User:a; User:b.");
    }

    @Test
    void controlCharactersAreReplacedInLinesAndEscapedInJson() throws IOException {
        String text = "я\u001b[2J\u009b\u202e" + Character.toString(0xE0001);

        assertThat(SafeText.line(text)).isEqualTo("я?[2J???");
        String json = SafeText.json(JSON.valueToTree(text));
        assertThat(json).matches("\"я\\p{Graph}+");
        assertThat(JSON.readTree(json).asText()).isEqualTo(text);
    }
}
