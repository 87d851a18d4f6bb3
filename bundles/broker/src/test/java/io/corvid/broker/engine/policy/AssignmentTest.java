package io.corvid.broker.engine.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AssignmentTest {
    private static Assignment stored(String value) {
        return Assignment.in(Map.of("corvid.policy.orders", value)).get("orders");
    }

    @Test
    void theFirstFormatIsStillRead() {
        Map<String, String> settings =
                Map.of("corvid.policy.a.b", "1 schema,mine keys=true x=", "corvid.policies", "1 stamp");

        assertThat(Assignment.in(settings))
                .isEqualTo(Map.of("a.b", new Assignment(List.of("schema", "mine"), Map.of("keys", "true", "x", ""))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2 schema", "1", "", "1 schema keys"})
    void whatCannotBeReadNeedsAPolicyThatNoCommandCanName(String value) {
        String needed = stored(value).policies().get(0);

        assertThatThrownBy(() -> Assignment.parse(needed, List.of())).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void straySpacesAndRepeatsChangeNothing() {
        assertThat(Assignment.parse(" schema , mine,schema", List.of(" a=1 ")).encode())
                .isEqualTo("1 schema,mine a=1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "=1", "a=two words", "a=${vault:x}", "a=1\n2"})
    void aMalformedOptionIsRefused(String option) {
        assertThatThrownBy(() -> Assignment.parse("schema", List.of(option))).hasMessageContaining("NAME=VALUE");
    }

    @Test
    void theLargestFitsIntoASetting() {
        List<String> options = IntStream.range(100, 120)
                .mapToObj(number -> number + "k".repeat(197) + "=" + "字".repeat(400))
                .toList();

        assertThat(Assignment.parse("p", options.subList(1, 20)).encode().getBytes(UTF_8))
                .hasSizeLessThan(Short.MAX_VALUE);
        assertThatThrownBy(() -> Assignment.parse("p", options)).hasMessageContaining("20 policies and options");
        assertThatThrownBy(() -> Assignment.parse("p", List.of("a=" + "x".repeat(401))))
                .hasMessageContaining("400");
    }

    @Property(seed = "1", tries = 500)
    void whatIsAcceptedIsReadBack(
            @ForAll @AlphaChars @StringLength(min = 1, max = 9) String name,
            @ForAll @StringLength(max = 5) String value) {
        Assignment assignment;
        try {
            assignment = Assignment.parse(name, List.of(name + "=" + value));
        } catch (IllegalArgumentException e) {
            assertThat(value).containsPattern("[\\s\\p{Cc}$]");
            return;
        }
        assertThat(stored(assignment.encode())).isEqualTo(assignment);
    }
}
