package io.corvid.registry.avro;

import static io.corvid.registry.avro.Avro.array;
import static io.corvid.registry.avro.Avro.doubling;
import static io.corvid.registry.avro.Avro.field;
import static io.corvid.registry.avro.Avro.parse;
import static io.corvid.registry.avro.Avro.record;
import static io.corvid.registry.avro.Avro.repeat;
import static io.corvid.registry.format.CompatibilityPolicy.LOGICAL;
import static io.corvid.registry.format.CompatibilityPolicy.STRICT;
import static io.corvid.registry.format.Direction.BACKWARD;
import static io.corvid.registry.format.Direction.FORWARD;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.registry.format.Difference;
import io.corvid.registry.format.InvalidSchemaException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResolutionTest {
    @Test
    void aFieldThatLosesItsDefaultSuitsTheLatestVersionButNotTheFirst() throws Exception {
        String candidate = record("R", field("n", "'int'"));

        assertThat(backward(candidate, record("R", field("n", "'int','default':0"))))
                .isEmpty();
        assertThat(backward(candidate, record("R")))
                .containsExactly(new Difference(
                        "READER_FIELD_MISSING_DEFAULT_VALUE",
                        "R.n",
                        "The field R.n has no default in the new schema, and is missing from the earlier schema.",
                        "Give the field a default or, if it was renamed, its earlier name as an alias.",
                        true));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'int' | 'long' | TYPE_MISMATCH | Keep long, alone or in a union | Keep to int, and put long in a new field
            'int' | ['null','int'] | TYPE_MISMATCH | Keep null, alone or in a union | Keep to int, and put null in
            ['null','int'] | ['int','bytes'] | MISSING_UNION_BRANCH | Add bytes to the union | Keep to [null, int]
            {'type':'fixed','name':'F','size':1} | {'type':'fixed','name':'F','size':2} | FIXED_SIZE_MISMATCH \
                | Keep the size 2 | Keep the size 1
            {'type':'fixed','name':'a.F','size':1} | {'type':'fixed','name':'a.G','size':1} | NAME_MISMATCH \
                | add a.G to the type's aliases | Keep the name a.F
            {'type':'enum','name':'E','symbols':['A']} | {'type':'enum','name':'E','symbols':['A','B','C']} \
                | MISSING_ENUM_SYMBOLS | Keep B, C, or give the enum a default | Leave out B, C
            """)
    void theRemedySuitsTheDirection(String read, String written, String rule, String ifNewReads, String ifNewWrites)
            throws Exception {
        String reader = record("R", field("f", read));
        String writer = record("R", field("other", "'int'"), field("f", written));

        assertThat(backward(reader, writer)).singleElement().satisfies(difference -> {
            assertThat(difference.rule()).isEqualTo(rule);
            assertThat(difference.description()).contains("R.f");
            assertThat(difference.remedy()).contains(ifNewReads);
        });
        assertThat(parse(writer).differencesFrom(parse(reader), FORWARD, STRICT))
                .singleElement()
                .satisfies(difference -> assertThat(difference.remedy()).contains(ifNewWrites));
    }

    @Test
    void aChangeInsideAUnionIsNamedByItsField() throws Exception {
        String order = record("Order", field("lines", "['null'," + array(record("Line", "%s")) + "]"));

        assertThat(parse(order.formatted(""))
                        .differencesFrom(parse(order.formatted(field("price", "'int'"))), FORWARD, STRICT))
                .singleElement()
                .satisfies(difference -> {
                    assertThat(difference.path()).isEqualTo("Order.lines[].price");
                    assertThat(difference.description()).contains("no default in the earlier schema");
                    assertThat(difference.remedy()).startsWith("Keep the field");
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'bytes','logicalType':'decimal','precision':9,'scale':4 \
                | 'bytes','logicalType':'decimal','precision':9,'scale':2 | Keep decimal with precision 9 and scale 2
            'fixed','name':'F','size':8,'logicalType':'decimal','precision':5 \
                | 'fixed','name':'F','size':8,'logicalType':'decimal','precision':9 | precision 9 and scale 0
            'long','logicalType':'timestamp-micros' | 'long','logicalType':'timestamp-millis' | Keep timestamp-millis
            'long','logicalType':'time-micros' | 'int','logicalType':'time-millis' | Keep time-millis
            'string','logicalType':'uuid' | 'string' | Keep plain string
            """)
    void aChangedLogicalTypeBreaksOnlyUnderThatPolicy(String now, String before, String remedy) throws Exception {
        var next = parse(record("R", field("f", "['null',{'type':" + now + "}]")));
        var earlier = parse(record("R", field("f", "{'type':" + before + "}")));

        assertThat(next.differencesFrom(earlier, BACKWARD, STRICT))
                .singleElement()
                .satisfies(difference -> {
                    assertThat(difference.breaking()).isFalse();
                    assertThat(difference.path()).isEqualTo("R.f");
                    assertThat(difference.remedy()).contains(remedy);
                });
        assertThat(next.differencesFrom(earlier, BACKWARD, LOGICAL))
                .map(Difference::breaking)
                .containsExactly(true);
        assertThat(next.differencesFrom(parse(next.canonical()), BACKWARD, LOGICAL))
                .isEmpty();
    }

    @Test
    void manyWarningsDoNotHideWhatBreaks() throws Exception {
        String dates = repeat(50, i -> field("f" + i, "{'type':'int','logicalType':'date'}"));
        String numbers = repeat(50, i -> field("f" + i, "'int'"));

        assertThat(backward(record("R", dates, field("added", "'int'")), record("R", numbers)))
                .hasSize(Resolution.MOST_REPORTED)
                .filteredOn(Difference::breaking)
                .map(Difference::path)
                .containsExactly("R.added");
    }

    @Test
    void anyBranchThatReadsWillDo() throws Exception {
        String strict = record("a.R", field("n", "'int'"));

        assertThat(backward("[" + strict + "," + record("b.R") + "]", record("a.R")))
                .isEmpty();
        assertThat(backward("['null','double']", "'int'")).isEmpty();
    }

    @Test
    void anAliasThatMatchesASecondFieldBreaks() throws Exception {
        String reader = record("R", field("a", "'int','aliases':['b']"));

        assertThat(backward(reader, record("R", field("a", "'int'"), field("b", "'int'"))))
                .map(Difference::rule)
                .containsExactly("AMBIGUOUS_FIELD_ALIAS");
    }

    @Test
    void aTypeThatIsUsedExponentiallyOftenIsComparedOnce() throws Exception {
        String ints = doubling(60, field("n", "'int'"), "");
        String longs = doubling(60, field("n", "'long'"), "");

        assertThat(backward(longs, ints)).isEmpty();
        assertThat(backward(ints, longs)).map(Difference::path).containsExactly("T60" + ".a".repeat(60) + ".n");
    }

    @Test
    void aUnionOfThousandsOfEventsIsCompared() throws Exception {
        String events = repeat(3000, i -> record("E" + i, field("n", "'int'")));

        assertThat(backward("['null'," + events + "]", "[" + events + "]")).isEmpty();
    }

    @Test
    void aComparisonThatWouldTakeTooLongSaysSo() throws Exception {
        String left = "[" + repeat(2000, i -> record("a" + i + ".R", field("a", "'int'"))) + "]";
        String right = "[" + repeat(2000, i -> record("b" + i + ".R")) + "]";

        assertThat(backward(left, right)).map(Difference::rule).containsExactly("COMPARISON_TOO_COMPLEX");
        assertThat(backward(cycle(47), cycle(43))).map(Difference::rule).containsExactly("COMPARISON_TOO_COMPLEX");
    }

    /** Two cycles of coprime lengths meet in every pair of their records, each inside the last. */
    private static String cycle(int length) {
        String type = "'n0.R'";
        for (int i = length - 1; i >= 0; i--) {
            type = record("n" + i + ".R", field("next", array(type)));
        }
        return type;
    }

    private static List<Difference> backward(String now, String earlier) throws InvalidSchemaException {
        return parse(now).differencesFrom(parse(earlier), BACKWARD, STRICT);
    }
}
