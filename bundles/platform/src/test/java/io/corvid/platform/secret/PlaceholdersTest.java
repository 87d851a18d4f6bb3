package io.corvid.platform.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class PlaceholdersTest {
    private final Placeholders placeholders = new Placeholders(Set.of("file"));

    private String replace(String value) throws IOException {
        return placeholders.replace(value, false, found -> found.provider() + "/" + found.reference());
    }

    /** With the tokenizer that Kafka reads JAAS with. */
    private static List<String> wordsOf(String jaas) throws IOException {
        StreamTokenizer tokens = new StreamTokenizer(new StringReader(jaas));
        List<String> words = new ArrayList<>();
        while (tokens.nextToken() != StreamTokenizer.TT_EOF) {
            words.add(tokens.sval == null ? Character.toString(tokens.ttype) : tokens.sval);
        }
        return words;
    }

    @Property(seed = "4", tries = 500)
    void anySecretSurvivesInJaasWhetherOrNotItIsQuoted(
            @ForAll @Chars({'a', '"', '\\', ' ', '\n', '\r', ';', '=', '$', '{', '}', ':', 'я', '\''}) String secret)
            throws IOException {
        String jaas = placeholders.replace(
                "M required a=\"\\\"\" b=\"<${x:1}>\" c=${x:2} d='${x:3}';", true, found -> secret);

        assertThat(wordsOf(jaas))
                .containsExactly(
                        "M",
                        "required",
                        "a",
                        "=",
                        "\"",
                        "b",
                        "=",
                        "<" + secret + ">",
                        "c",
                        "=",
                        secret,
                        "d",
                        "=",
                        secret,
                        ";");
    }

    @Test
    void aWholeJaasSettingIsTakenAsItIs() throws IOException {
        assertThat(placeholders.replace("${x:1}", true, found -> "M required a=\"b\";"))
                .isEqualTo("M required a=\"b\";");
    }

    @Test
    void spacesAndLetterCaseAroundTheNameDoNotMatter() throws IOException {
        assertThat(replace("a${ Vault : secret/A:b }c")).isEqualTo("avault/secret/A:bc");
    }

    @Test
    void kafkasNamesEscapesAndOrdinaryDollarsStay() throws IOException {
        assertThat(replace("${file:/a:b} $${x:y} $1 ${name} pa$$")).isEqualTo("${file:/a:b} ${x:y} $1 ${name} pa$$");
        assertThat(placeholders.areIn("${file:/a:b} ${name}")).isFalse();
    }

    @Test
    void oneThatDoesNotEndIsNeverAPassword() {
        assertThatThrownBy(() -> replace("${vault:secret"))
                .hasMessageContaining("does not end")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aSecretThatIsPartOfAnotherLeavesNoRest() {
        Redactor redactor = new Redactor();
        Stream.of("planted", " planted \"again\" ", "short").forEach(redactor::remember);

        assertThat(redactor.redact("planted \"again\", planted, short")).isEqualTo("[hidden], [hidden], short");
    }
}
