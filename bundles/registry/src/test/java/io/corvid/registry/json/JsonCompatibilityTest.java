package io.corvid.registry.json;

import static io.corvid.registry.format.CompatibilityPolicy.LENIENT;
import static io.corvid.registry.format.CompatibilityPolicy.STRICT;
import static io.corvid.registry.format.Direction.BACKWARD;
import static io.corvid.registry.format.Direction.FORWARD;
import static io.corvid.registry.json.Schemas.dependency;
import static io.corvid.registry.json.Schemas.parse;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.registry.format.Difference;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class JsonCompatibilityTest {
    private static final String ONLY_A = "{'type':'object','properties':{'a':{'type':'string'}}}";
    private static final String A_AND_B =
            "{'type':'object','properties':{'a':{'type':'string'},'b':{'type':'string'}}}";

    @ParameterizedTest
    @CsvFileSource(resources = "compatibility.csv", delimiter = '|', quoteCharacter = '`')
    void followsTheTableBothWays(String first, String second, String toSecond, String toFirst)
            throws InvalidSchemaException {
        ParsedSchema one = parse(first);
        ParsedSchema other = parse(second);

        assertVerdict(other.differencesFrom(one, BACKWARD, STRICT), toSecond);
        assertVerdict(one.differencesFrom(other, FORWARD, STRICT), toSecond);
        assertVerdict(one.differencesFrom(other, BACKWARD, STRICT), toFirst);
        assertVerdict(other.differencesFrom(one, FORWARD, STRICT), toFirst);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {} | {'properties':{'a':{'type':'null'}}} | ok
            {} | {'properties':{'a':{'type':'null','default':null}},'required':['a']} | warning
            {} | {'properties':{'a':{'type':'null'}},'required':['a']} | REQUIRED_PROPERTY_ADDED_TO_OPEN_CONTENT_MODEL
            {} | {'additionalProperties':false} | ok
            {} | {'additionalProperties':{'type':'null'}} | ok
            {'properties':{'a':{}},'additionalProperties':false} | {'additionalProperties':false} | ok
            {'additionalProperties':{'type':'null'}} | {'properties':{'a':{'type':'string'}}} | ok
            {'properties':{'a':{'type':'string'}}} | {'patternProperties':{'a':{'type':'null'}}} | ok
            {'properties':{'a':{'type':'string'}}} | {'properties':{'a':{'type':'null'}}} | TYPE_CHANGED
            """)
    void lenientLetsPropertiesComeAndGo(String earlier, String later, String verdict) throws InvalidSchemaException {
        assertThat(parse(later).differencesFrom(parse(earlier), BACKWARD, STRICT))
                .anyMatch(Difference::breaking);
        assertVerdict(parse(later).differencesFrom(parse(earlier), BACKWARD, LENIENT), verdict);
    }

    @Test
    void wordsTheRemedyForTheDirection() throws InvalidSchemaException {
        assertThat(parse(A_AND_B).differencesFrom(parse(ONLY_A), BACKWARD, STRICT))
                .singleElement()
                .satisfies(added -> {
                    assertThat(added.path()).isEqualTo("#/properties/b");
                    assertThat(added.description())
                            .startsWith("The new schema restricts the property \"b\", but the earlier");
                    assertThat(added.remedy()).contains("LENIENT", "\"additionalProperties\": false");
                });
        assertThat(parse(ONLY_A).differencesFrom(parse(A_AND_B), FORWARD, STRICT))
                .singleElement()
                .satisfies(removed -> {
                    assertThat(removed.path()).isEqualTo("#/properties/b");
                    assertThat(removed.description())
                            .startsWith("The earlier schema restricts the property \"b\", but the new");
                    assertThat(removed.remedy()).startsWith("Keep the property");
                });
    }

    @Test
    void namesTheValueThatIsLost() throws InvalidSchemaException {
        assertThat(parse("{'enum':['a','c']}").differencesFrom(parse("{'enum':['a','b','c']}"), BACKWARD, STRICT))
                .extracting(Difference::description)
                .containsExactly(Schemas.json("The earlier schema allows 'b', but the new schema only ['a','c']."));
    }

    @Test
    void pointsIntoTheBranchAndTheReferenceThatChanged() throws InvalidSchemaException {
        String nullable = "{'properties':{'x':{'oneOf':[{'type':'null'},{'$ref':'x.json'}]}}}";
        ParsedSchema earlier = parse(nullable, dependency("x.json", ONLY_A));

        assertThat(parse(nullable, dependency("x.json", A_AND_B)).differencesFrom(earlier, BACKWARD, STRICT))
                .extracting(Difference::path)
                .containsExactly("#/properties/x", "x.json#/properties/b");
    }

    /** The trial of A against A passes B on the strength of A, and then fails. B must not stay passed. */
    @Test
    void forgetsWhatRestedOnAFailedAssumption() throws InvalidSchemaException {
        String earlier = """
                {'properties':{'p':{'$ref':'#/A'},'q':{'$ref':'#/B'}},
                 'A':{'type':'object','properties':{'b':{'$ref':'#/B'},'n':{'type':'number'}}},
                 'B':{'type':'object','properties':{'a':{'$ref':'#/A'}}}}""";
        String later = earlier.replace("number", "integer")
                .replace("'p':{'$ref':'#/A'}", "'p':{'anyOf':[{'$ref':'#/A'},{'type':'object'}]}");

        assertVerdict(parse(later).differencesFrom(parse(earlier), BACKWARD, STRICT), "TYPE_NARROWED");
    }

    private static void assertVerdict(List<Difference> differences, String verdict) {
        switch (verdict) {
            case "ok" -> assertThat(differences).isEmpty();
            case "warning" -> assertThat(differences).isNotEmpty().noneMatch(Difference::breaking);
            default ->
                assertThat(differences)
                        .filteredOn(Difference::breaking)
                        .extracting(Difference::rule)
                        .contains(verdict);
        }
    }
}
