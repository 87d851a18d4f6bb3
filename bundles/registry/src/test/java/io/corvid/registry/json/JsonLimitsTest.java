package io.corvid.registry.json;

import static io.corvid.registry.json.Schemas.chain;
import static io.corvid.registry.json.Schemas.fault;
import static io.corvid.registry.json.Schemas.list;
import static io.corvid.registry.json.Schemas.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.corvid.registry.format.CompatibilityPolicy;
import io.corvid.registry.format.Difference;
import io.corvid.registry.format.Direction;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class JsonLimitsTest {
    private static final String WORK = "past the limit of work";

    static Stream<Arguments> excessiveSchemas() {
        return Stream.of(
                arguments(named("nesting", "{'not':".repeat(10_000) + "{}" + "}".repeat(10_000)), "200 levels"),
                arguments(named("size", "{'title':'" + "a".repeat(3_000_000) + "'}"), "the limit is 2097152"),
                arguments(named("subschemas", "{'items':" + list(60_000, i -> "{}") + "}"), "50000 subschemas"),
                arguments(named("fan", chain(40, "{'allOf':[NEXT,NEXT]}", "{}")), "over 20000 subschemas"),
                arguments(named("chain", chain(5000, "NEXT", "{}")), "chain of over 100"),
                arguments(named("pattern", "{'pattern':'" + "a".repeat(5000) + "'}"), "4096 characters"),
                arguments("{'pattern':'(){2000000000}'}", "100000 repeats"),
                arguments("{'multipleOf':1e-999999999}", "exponents up to 1000"),
                arguments("{'$ref':'#'}", "leads back to itself"),
                arguments("{'items':{'anyOf':[{'not':{'$ref':'#/items'}}]}}", "leads back to itself"),
                arguments("{'dependencies':{'a':{'$ref':'#'}}}", "leads back to itself"));
    }

    @ParameterizedTest
    @MethodSource
    void excessiveSchemas(String text, String message) {
        assertThatThrownBy(() -> parse(text))
                .isInstanceOf(InvalidSchemaException.class)
                .hasMessageContaining(message);
    }

    static Stream<Arguments> excessivePayloads() {
        String almost = "a".repeat(60) + "!";
        String twice = "{'allOf':[{'items':{'$ref':'#'}},{'items':{'$ref':'#'}}]}";
        return Stream.of(
                arguments("{}", named("nesting", "[".repeat(100_000)), "200 levels"),
                arguments("{}", named("tokens", list(300_000, i -> "[]")), "500000 tokens"),
                arguments("{}", named("size", " ".repeat(9_000_000)), "limit for JSON is 8388608"),
                arguments("{}", named("digits", "9".repeat(100_000)), "1000 digits"),
                arguments("{'multipleOf':7}", "1e999999999", "exponents up to 1000"),
                arguments("{'items':{'multipleOf':1e-999}}", list(50, i -> "1e999"), WORK),
                arguments(twice, "[".repeat(100) + "]".repeat(100), WORK),
                arguments("{'pattern':'^(.*a){20}$'}", "'" + almost + "'", WORK),
                arguments("{'patternProperties':{'^(.*a){20}$':{}}}", "{'" + almost + "':1}", WORK),
                arguments("{'pattern':'a*" + "(|)".repeat(60) + "x'}", "'a'", WORK),
                arguments("{'pattern':'a*" + "$?".repeat(60) + "x'}", "'a'", WORK),
                arguments("{'pattern':'^(a|bc)*$'}", named("deep search", "'" + "a".repeat(500_000) + "'"), WORK),
                arguments("{'format':'email'}", named("long address", "'" + "@".repeat(500_000) + " '"), WORK));
    }

    @ParameterizedTest
    @MethodSource
    void excessivePayloads(String text, String payload, String message) throws InvalidSchemaException {
        assertThat(fault(parse(text), payload)).contains(message);
    }

    @Test
    void largeOrdinaryPayloadsPass() throws InvalidSchemaException {
        ParsedSchema distinct = parse("{'uniqueItems':true,'items':{'enum':" + list(100_000, Integer::toString) + "}}");

        assertThat(fault(distinct, list(100_000, Integer::toString))).isNull();
        assertThat(fault(parse("{'pattern':'^[a-z]*$'}"), "'" + "a".repeat(5_000_000) + "'"))
                .isNull();
        assertThat(fault(parse("{'items':{'$ref':'#'}}"), "[".repeat(200) + "]".repeat(200)))
                .isNull();
    }

    @Test
    void comparesSharedDefinitionsOnce() throws InvalidSchemaException {
        String definition = "{'properties':{'a':NEXT,'b':NEXT}}";

        assertThat(rules(chain(100, definition, "{'maxLength':2}"), chain(100, definition, "{'maxLength':1}")))
                .containsExactly("MAX_LENGTH_DECREASED");
    }

    @Test
    void comparesAWideUnionThatGainsABranch() throws InvalidSchemaException {
        assertThat(rules(union(5000, 0), union(5001, 0))).isEmpty();
    }

    @Test
    void givesUpAComparisonThatIsTooWideOrTooDeep() throws InvalidSchemaException {
        String deep = chain(5000, "{'items':NEXT}", "{'type':'null'}");

        assertThat(rules(union(5000, 0), union(5000, 5000))).containsExactly("COMPARISON_TOO_COMPLEX");
        assertThat(rules(deep, deep)).containsExactly("COMPARISON_TOO_COMPLEX");
    }

    private static String union(int branches, int first) {
        return "{'anyOf':" + list(branches, i -> "{'const':" + (first + i) + "}") + "}";
    }

    private static Stream<String> rules(String earlier, String later) throws InvalidSchemaException {
        return parse(later).differencesFrom(parse(earlier), Direction.BACKWARD, CompatibilityPolicy.STRICT).stream()
                .map(Difference::rule);
    }
}
