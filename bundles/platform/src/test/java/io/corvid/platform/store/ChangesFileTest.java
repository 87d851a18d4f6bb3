package io.corvid.platform.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.platform.plan.Changes;
import io.corvid.platform.plan.Changes.Installed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangesFileTest {
    /** Every later release must read this. */
    private static final String FORMAT_1 = """
            {"format":1,"settings":{"corvid.network":"kafka"},"features":{"broker":false},
             "bundles":{"a.b":{"file":"1.jar","replaced":"0.1.0"},"c.d":{"file":"2.jar","replaced":null}},
             "authorizers":["c.d"]}
            """;

    private static final Changes CHANGES = new Changes(
            Map.of("corvid.network", "kafka"),
            Map.of("broker", false),
            Map.of("a.b", new Installed("1.jar", "0.1.0"), "c.d", new Installed("2.jar", null)),
            Set.of("c.d"));

    @TempDir
    Path directory;

    private Changes read(String content) throws Exception {
        return new ChangesFile(Files.writeString(directory.resolve("state.json"), content)).read();
    }

    @Test
    void formatOneIsRead() throws Exception {
        assertThat(read(FORMAT_1)).isEqualTo(CHANGES);
    }

    @Test
    void whatIsWrittenIsFormatOneAndPrivate() throws Exception {
        Path file = directory.resolve("state.json");
        new ChangesFile(file).write(CHANGES);

        assertThat(file).content().isEqualToIgnoringWhitespace(FORMAT_1);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(directory.toFile().list()).containsExactly("state.json");
    }

    @Test
    void aLaterFormatIsRefused() {
        assertThatThrownBy(() -> read("{\"format\":2}")).hasMessageContaining("a later release");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"format\":1}", "{\"format\":1,\"settings\":{\"password\":hunter2"})
    void damageIsReportedWithoutTheContent(String content) {
        assertThatThrownBy(() -> read(content))
                .hasMessageContaining("Restore it")
                .hasMessageNotContaining("hunter2");
    }
}
