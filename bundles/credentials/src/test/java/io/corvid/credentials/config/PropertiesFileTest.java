package io.corvid.credentials.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PropertiesFileTest {
    private static final String CLEAN = "# Настройки\nnode.id=1\njaas=Module required \\\n  user=\"Иван\";\nempty=\n";
    private static final Map<String, String> SETTINGS =
            Map.of("node.id", "1", "jaas", "Module required user=\"Иван\";", "empty", "");

    @TempDir
    Path directory;

    private Map<String, String> read(byte[] content) throws Exception {
        return PropertiesFile.read(Files.write(directory.resolve("server.properties"), content));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkIsNotPartOfTheFirstKey(String encoding) throws Exception {
        assertThat(read("\uFEFFname=Иван\r\n".getBytes(encoding))).isEqualTo(Map.of("name", "Иван"));
    }

    @Property(seed = "1", tries = 200)
    void lineEndsAndStraySpacesChangeNothing(
            @ForAll @Chars({' ', '\t', '\u00A0'}) @StringLength(max = 3) String space,
            @ForAll @IntRange(max = 2) int lineEnd)
            throws IOException {
        String saved = CLEAN.replace("\n", space + List.of("\n", "\r\n", "\r").get(lineEnd) + space);

        assertThat(PropertiesFile.parse(saved)).isEqualTo(SETTINGS);
    }

    @Test
    void commentsMayBeInAnyEncodingButValuesMayNot() throws Exception {
        assertThat(read("# Настройки\nnode.id=1".getBytes("windows-1251"))).isEqualTo(Map.of("node.id", "1"));

        assertThatThrownBy(() -> read("password=пароль".getBytes("windows-1251")))
                .hasMessageContainingAll("the setting password", "Save the file as UTF-8");
    }

    @Test
    void aWindowsPathThatLooksLikeAnEscapeIsExplained() {
        assertThatThrownBy(() -> read("log.dirs=C:\\users".getBytes(UTF_8)))
                .hasMessageContaining("Double the backslash");
    }

    @Test
    void aHugeFileIsRefusedAndALongRunOfSpacesIsNot() throws Exception {
        assertThatThrownBy(() -> read(new byte[5 << 20])).hasMessageContaining("larger than 4 MB");
        assertThat(read(("a=b" + " ".repeat(3 << 20) + "c").getBytes(UTF_8))).containsKey("a");
    }

    @Test
    void noBreakSpacesBesideTheEqualsSignAreSpaces() throws IOException {
        assertThat(PropertiesFile.parse("a\u00A0=\u00A0b\u00A0c")).isEqualTo(Map.of("a", "b\u00A0c"));
    }
}
