package io.corvid.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaFileTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.avsc | {"type": "string"}                       | AVRO
            A.AVSC | not even JSON                            | AVRO
            a.json | {"type": "record"} // a comment          | AVRO
            a.json | ["null", "int"]                          | AVRO
            a.json | {"type": "object"}                       | JSON
            a.txt  | {"$schema": "x", "type": "string"}       | JSON
            a.json | true                                     | JSON
            a.json | {"type": "string"}                       |
            a.json | {"type": "array", "items": "int"}        |
            a.json | {"type": "record", "properties": {}}     |
            """)
    void theLanguageIsInferredOnlyWhereItCanBeOne(String name, String text, SchemaFile.Language expected)
            throws Exception {
        assertThat(new SchemaFile(Path.of(name), text).language()).isEqualTo(Optional.ofNullable(expected));
    }

    @Test
    void aByteOrderMarkIsNoPartOfTheText() throws Exception {
        Path file = Files.writeString(directory.resolve("a.avsc"), "\uFEFF\"int\"");

        assertThat(SchemaFile.read(file).text()).isEqualTo("\"int\"");
    }

    @Test
    void whatHoldsNoSchemaIsInvalidWithItsReason() throws IOException {
        Map.of(
                        "UTF-8", "\"int\"".getBytes(UTF_16),
                        "empty", "\uFEFF\r\n".getBytes(UTF_8),
                        "larger than 2 MB", new byte[(2 << 20) + 1],
                        "line 2", "{\n'a'}".getBytes(UTF_8))
                .forEach((reason, content) -> assertThatThrownBy(
                                () -> SchemaFile.read(Files.write(directory.resolve("a.json"), content))
                                        .language())
                        .isInstanceOf(SchemaFile.Invalid.class)
                        .hasMessageContaining(reason));
    }
}
