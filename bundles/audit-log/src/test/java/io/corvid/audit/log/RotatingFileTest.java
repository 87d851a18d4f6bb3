package io.corvid.audit.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RotatingFileTest {
    @TempDir
    Path directory;

    @Test
    void aFullFileIsCompressedAndOnlyTheNewestAreKept() throws IOException {
        RotatingFile file = new RotatingFile(directory.resolve("audit.jsonl"), 4, 2);
        for (String line : List.of("one\n", "two\n", "three\n", "four\n")) {
            file.append(line);
        }

        assertThat(directory.toFile().list())
                .containsExactlyInAnyOrder("audit.jsonl", "audit.jsonl.2.gz", "audit.jsonl.3.gz");
        assertThat(directory.resolve("audit.jsonl")).hasContent("four\n");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(directory.resolve("audit.jsonl.3.gz")))) {
            assertThat(in).hasContent("three\n");
        }
    }

    @Test
    void aTornLastLineIsDropped() throws IOException {
        Path path = Files.writeString(directory.resolve("audit.jsonl"), "one\ntw");

        new RotatingFile(path, 1000, 2).append("two\n");

        assertThat(path).hasContent("one\ntwo\n");
    }
}
