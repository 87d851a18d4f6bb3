package io.corvid.registry.avro;

import static io.corvid.registry.avro.Avro.array;
import static io.corvid.registry.avro.Avro.doubling;
import static io.corvid.registry.avro.Avro.field;
import static io.corvid.registry.avro.Avro.json;
import static io.corvid.registry.avro.Avro.parse;
import static io.corvid.registry.avro.Avro.record;
import static io.corvid.registry.avro.Avro.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroFormatTest {
    private static final String COUNTRY = "{'type':'enum','name':'Country','symbols':['FI']}";
    private static final String ADDRESS = record("geo.Address", field("country", COUNTRY));

    @Test
    void canonicalTextDoesNotDependOnHowAFileWasSaved() throws Exception {
        assertThat(parse("\uFEFF// A name\r\n{ 'type': 'string' }\r\n").canonical())
                .isEqualTo("\"string\"");
    }

    @Test
    void referencedTypesStayNamesUntilResolved() throws Exception {
        String text = record("Person", field("home", "'geo.Address'"), field("born", "'geo.Country'"));
        ParsedSchema referring = parse(text, ADDRESS);
        ParsedSchema inlined = parse(record("Person", field("home", ADDRESS), field("born", "'geo.Country'")));

        assertThat(referring.canonical()).isEqualTo(text);
        assertThat(referring.normalized()).isEqualTo(text);
        assertThat(referring.resolved()).isEqualTo(inlined.canonical());
        assertThat(referring.meaning()).isEqualTo(inlined.meaning());
        assertThat(parse(inlined.canonical(), ADDRESS).canonical()).isEqualTo(text);
    }

    @Test
    void aRecursiveTypeMayArriveThroughTwoReferences() throws Exception {
        String node = record("Node", field("next", "['null','Node']"));

        assertThat(parse("['Node']", node, node).resolved()).isEqualTo("[" + node + "]");
    }

    @Test
    void onlyARecordHasARecordName() throws Exception {
        assertThat(parse("'geo.Address'", ADDRESS).recordName()).hasValue("geo.Address");
        assertThat(parse(COUNTRY).recordName()).isEmpty();
    }

    @Test
    void normalisationSortsAliasesAndPropertiesButNotFieldsOrSymbols() throws Exception {
        String text = """
                {'z':{'b':1,'a':2},'aliases':['Y','z.X','X'],'a':1,'doc':'','name':'n.R','type':'record','fields':[
                  {'y':1,'x':2,'aliases':['q','p'],'name':'b','type':['string','null']},
                  {'name':'a','type':{'c':1,'default':'B','type':'enum','name':'E','symbols':['B','A']}}]}""";

        assertThat(parse(text).normalized()).isEqualTo(json("""
                {'type':'record','name':'R','namespace':'n','fields':[\
                {'name':'b','type':['string','null'],'aliases':['p','q'],'x':2,'y':1},\
                {'name':'a','type':{'type':'enum','name':'E','symbols':['B','A'],'default':'B','c':1}}],\
                'a':1,'z':{'a':2,'b':1},'aliases':['X','Y','z.X']}"""));
    }

    @Test
    void docsAliasesDefaultsAndPropertiesAreEachPartOfTheMeaning() throws Exception {
        List<String> meanings = new ArrayList<>();
        for (String more : List.of("", ",'doc':'d'", ",'aliases':['m']", ",'default':1", ",'default':2", ",'p':1")) {
            meanings.add(parse(record("R", field("n", "'int'" + more))).meaning());
        }

        assertThat(meanings).doesNotHaveDuplicates();
        assertThat(parse("{'type':'int','a':1,'b':{'x':1,'y':2}}").meaning())
                .isEqualTo(parse("{'b':{'y':2,'x':1},'a':1,'type':'int'}").meaning());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'name':'n','type':'int','default':'1'} | R.n: the default is not a value of the type int
            {'name':'n','type':['null','int'],'default':'x'} | the type [null, int]
            {'name':'n','type':'R','default':{}} | R.n: the default contains itself
            {'name':'a-b','type':'int'} | 'a-b' is not a valid name
            {'name':'n','type':{'type':'fixed','name':'my-co.F','size':1}} | 'my-co' is not a valid part of a namespace
            {'name':'n','type':{'type':'enum','name':'E','symbols':['1']}} | '1' is not a valid symbol
            {'name':'n','type':['null',{'type':'R'}]} | refer to a type by its bare name
            {'name':'n','type':{'type':'record','name':'a.S','fields':[{'name':'r','type':['R']}]}} | 'a.R'
            {'name':'n','type':{'type':'map','values':'int','p':9223372036854775808}} | At R.n: a property has a whole
            {'name':'n','type':{'type':'record','name':'S','fields':[],'p':[-9223372036854775809]}} | beyond 64 bits
            """)
    void whatOlderRegistriesLetPassIsRefusedOnlyWhenNew(String field, String message) throws Exception {
        assertRefused(record("R", field), message);

        String stored = parse(Scrutiny.STORED, record("R", field)).canonical();
        assertThat(parse(Scrutiny.STORED, stored).canonical()).isEqualTo(stored);
        assertThat(parse(array("'R'"), stored).resolved()).isEqualTo(array(stored));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'name':'n','type':{'type':'array','items':'strng'}} | At R.n[]: the type 'strng' is not defined
            {'name':'n','type':{'type':'map'}} | At R.n{}: "values" is missing
            {'name':'n'} | At R.n: "type" is missing
            7 | At R: "name" is missing
            {'name':'n','type':null} | At R.n: a type is missing
            {'name':'n','type':['null',['int']]} | At R.n: a union holds another
            {'name':'n','type':['R','R']} | Duplicate in union:R
            {'name':'n','type':'int'},{'name':'n','type':'int'} | Duplicate field n in record R
            {'name':'n','type':'int','order':1} | At R.n: "order" is not valid
            {'name':'n','type':'double','default':'one'} | At R.n: "default" is not valid
            {'name':'n','type':{'type':'enum','name':'E','symbols':[1]}} | At R.n: "symbols" is not valid
            {'name':'n','type':{'type':'fixed','name':'F','size':-1}} | At R.n: "size" is not valid
            {'name':'n','type':{'type':'fixed','name':'R','size':1}} | 'R' has two definitions
            {'name':'n','type':'int'}, | not JSON at line 1, column
            """)
    void aMistakeIsNamed(String fields, String message) {
        for (Scrutiny scrutiny : Scrutiny.values()) {
            assertThatThrownBy(() -> parse(scrutiny, record("R", fields)))
                    .isInstanceOf(InvalidSchemaException.class)
                    .hasMessageContaining(message);
        }
    }

    @Test
    void aTextMustHoldOneSchema() {
        assertRefused(" ", "a type is missing");
        assertRefused("string", "needs its quotes");
        assertRefused("'int' 'long'", "not JSON");
        assertRefused("'int'", "In the reference 'other': The text is not JSON", "syntax = 'proto3';");
    }

    @Test
    void namesMayBeInAnyScript() throws Exception {
        assertThat(parse(record("注文", field("größe", "'int'"))).recordName()).hasValue("注文");
    }

    @Test
    void nestingIsLimitedHoweverItIsSpelt() throws Exception {
        String deepest = json("{'type':'int','p':" + "[".repeat(Allowance.DEPTH) + "]".repeat(Allowance.DEPTH) + "}");
        for (int i = 0; i < Allowance.DEPTH; i++) {
            deepest = record("R" + i, field("f", deepest));
        }
        String[] chain = IntStream.range(0, 5000)
                .mapToObj(i -> record("C" + i, field("f", i == 0 ? "'int'" : "'C" + (i - 1) + "'")))
                .toArray(String[]::new);
        String forward = repeat(5000, i -> record("F" + i, field("f", "'F" + (i + 1) % 5000 + "'")));

        assertThat(parse(deepest).meaning()).isEqualTo(deepest);
        assertRefused(array(deepest), "deeper than 100 levels");
        assertRefused("[".repeat(100_000), "deeper than 100 levels");
        assertRefused("{'type':'int','p':" + "[".repeat(200) + "]".repeat(200) + "}", "deeper than 100 levels");
        assertRefused("'C4999'", "deeper than 100 levels", chain);
        assertRefused("[" + forward + "]", "deeper than 100 levels");
    }

    @Test
    void sizeIsLimitedWithReferencesAndNamesWrittenOut() throws Exception {
        String wide = record("Wide", repeat(10_000, i -> field("f" + i, "['null','string'],'default':null")));
        String documented = "{'type':'int','doc':'" + "d".repeat(900_000) + "'}";
        String longNames = record("n".repeat(400_000) + ".R", repeat(10_000, i -> field("f" + i, "'T" + i + "'")));

        assertThat(parse(wide).canonical()).isEqualTo(wide);
        assertRefused(wide, "more than 250000 JSON tokens", wide, wide);
        assertRefused(documented, "more than 4000000 characters", documented, documented, documented, documented);
        assertRefused(longNames, "more than 4000000 characters");
    }

    @Test
    void defaultsThatDoubleAtEachLevelAreRefused() {
        assertRefused(doubling(60, field("n", "'int','default':0"), ",'default':{}"), "is too large");
    }

    @Test
    void noClassThatASchemaNamesIsLoaded() throws Exception {
        List<String> asked = new ArrayList<>();
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(new ClassLoader(before) {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                asked.add(name);
                return super.loadClass(name);
            }
        });
        try {
            String type = "{'type':'string','java-class':'named.Text','logicalType':'named.Logical'}";
            ParsedSchema schema = parse(record("named.Record", field("s", type + ",'default':''")));

            assertThat(schema.meaning()).contains("named.Text");
            assertThat(schema.validator().faultIn(ByteBuffer.allocate(1), 0)).isNull();
        } finally {
            thread.setContextClassLoader(before);
        }
        assertThat(asked).noneMatch(name -> name.startsWith("named"));
    }

    private static void assertRefused(String text, String message, String... dependencies) {
        assertThatThrownBy(() -> parse(text, dependencies))
                .isInstanceOf(InvalidSchemaException.class)
                .hasMessageContaining(message)
                .message()
                .hasSizeLessThan(600);
    }
}
