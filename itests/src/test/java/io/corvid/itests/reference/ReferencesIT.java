package io.corvid.itests.reference;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import org.junit.jupiter.api.Test;

class ReferencesIT {
    @Test
    void theGeneratedPagesSayWhatTheCodeSays() throws Exception {
        References.of(Archive.shared())
                .forEach((page, expected) -> assertThat(page)
                        .as("docs/%s has drifted from the code. Run %s", page.getFileName(), References.COMMAND)
                        .usingCharset(UTF_8)
                        .hasContent(expected));
    }
}
