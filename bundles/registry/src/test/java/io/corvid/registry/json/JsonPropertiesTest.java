package io.corvid.registry.json;

import static io.corvid.registry.json.Schemas.fault;
import static io.corvid.registry.json.Schemas.parse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.registry.format.CompatibilityPolicy;
import io.corvid.registry.format.Difference;
import io.corvid.registry.format.Direction;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.everit.json.schema.Schema;
import org.everit.json.schema.ValidationException;
import org.everit.json.schema.loader.SchemaLoader;
import org.json.JSONObject;

@PropertyDefaults(tries = 300, shrinking = ShrinkingMode.OFF)
class JsonPropertiesTest {
    private static final int VALUES = 20;

    @Property(seed = "1")
    void aSchemaIsCompatibleWithItself(@ForAll long seed) throws InvalidSchemaException {
        String text = new RandomJson(seed, "allOf", "anyOf", "oneOf").schema(3).toString();

        assertThat(parse(text).differencesFrom(parse(text), Direction.BACKWARD, CompatibilityPolicy.STRICT))
                .as(text)
                .noneMatch(Difference::breaking);
    }

    @Property(seed = "2")
    void normalisingIsIdempotentAndKeepsTheMeaning(@ForAll long seed) throws InvalidSchemaException {
        ParsedSchema schema =
                parse(new RandomJson(seed, "allOf", "anyOf", "oneOf").schema(3).toString());
        ParsedSchema normalised = parse(schema.normalized());

        assertThat(normalised.canonical()).isEqualTo(schema.normalized()).isEqualTo(normalised.normalized());
        assertThat(normalised.meaning()).isEqualTo(schema.meaning());
    }

    @Property(seed = "3")
    void validationAgreesWithEveritAlone(@ForAll long seed) throws InvalidSchemaException {
        RandomJson random = new RandomJson(seed, "allOf", "anyOf", "oneOf");
        JSONObject json = random.schema(3);
        ParsedSchema ours = parse(json.toString());
        Schema theirs = SchemaLoader.builder()
                .draftV7Support()
                .schemaJson(json)
                .build()
                .load()
                .build();

        for (int i = 0; i < VALUES; i++) {
            Object value = random.value(2);
            String payload = JSONObject.valueToString(value);
            assertThat(fault(ours, payload) == null)
                    .as("%s under %s", payload, json)
                    .isEqualTo(allows(theirs, value));
        }
    }

    /** Leaves out oneOf, defaults and a second pattern, where the rules are knowingly generous. */
    @Property(seed = "4", tries = 1000)
    void aCompatibleSchemaAllowsWhatTheEarlierDid(@ForAll long seed) throws InvalidSchemaException {
        RandomJson random = new RandomJson(seed, "allOf", "anyOf");
        JSONObject json = random.schema(2);
        ParsedSchema earlier = parse(json.toString());
        ParsedSchema later = parse(random.changed(json).toString());
        Assume.that(later.differencesFrom(earlier, Direction.BACKWARD, CompatibilityPolicy.STRICT)
                .isEmpty());

        for (int i = 0; i < VALUES; i++) {
            String payload = JSONObject.valueToString(random.value(2));
            if (fault(earlier, payload) == null) {
                assertThat(fault(later, payload))
                        .as("%s from %s to %s", payload, json, later.canonical())
                        .isNull();
            }
        }
    }

    @Property(seed = "5", tries = 5000)
    void meteringAPatternDoesNotChangeWhatItFinds(@ForAll long seed) {
        Random random = new Random(seed);
        String source = pieces(random, 6, "a b . | * + ? {2} {1,} ( ) (a|b) (?= (?<! (?i) [ ] [^ [a|] ^ $ \\ \\Q \\E");
        Assume.that(compiles(source));

        for (int i = 0; i < 10; i++) {
            String text = pieces(random, 4, "a a b A | * ( = ] \\");
            assertThat(new BoundedPattern(source).isFoundIn(text, new Budget(1_000_000, 1)))
                    .as("%s in %s", source, text)
                    .isEqualTo(Pattern.compile(source).matcher(text).find());
        }
    }

    private static String pieces(Random random, int most, String choices) {
        String[] pieces = choices.split(" ");
        return random.ints(random.nextInt(most + 1), 0, pieces.length)
                .mapToObj(i -> pieces[i])
                .collect(joining());
    }

    private static boolean compiles(String source) {
        try {
            Pattern.compile(source);
            return true;
        } catch (PatternSyntaxException e) {
            return false;
        }
    }

    private static boolean allows(Schema schema, Object value) {
        try {
            schema.validate(value);
            return true;
        } catch (ValidationException e) {
            return false;
        }
    }
}
