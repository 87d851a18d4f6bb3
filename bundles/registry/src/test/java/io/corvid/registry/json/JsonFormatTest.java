package io.corvid.registry.json;

import static io.corvid.registry.json.Schemas.dependency;
import static io.corvid.registry.json.Schemas.fault;
import static io.corvid.registry.json.Schemas.json;
import static io.corvid.registry.json.Schemas.parse;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFormatTest {
    @Test
    void keepsKeyOrderAndDecimalsUnlessNormalised() throws InvalidSchemaException {
        ParsedSchema schema = parse(
                "\uFEFF{ 'title': 'Größe',\r\n 'items':[{'minimum':1.10, 'maximum': 0.1234567890123456789}] }\r\n");

        assertThat(schema.canonical())
                .isEqualTo(json("{'title':'Größe','items':[{'minimum':1.10,'maximum':0.1234567890123456789}]}"));
        assertThat(schema.normalized())
                .isEqualTo(json("{'items':[{'maximum':0.1234567890123456789,'minimum':1.10}],'title':'Größe'}"));
        assertThat(schema.recordName()).contains("Größe");
    }

    @Test
    void meaningIgnoresSpellingButNotDescriptions() throws InvalidSchemaException {
        String meaning = parse("{'description':'a','minimum':1.50}").meaning();

        assertThat(parse("{'minimum':1.5,'description':'a'}").meaning()).isEqualTo(meaning);
        assertThat(parse("{'minimum':1.5,'description':'b'}").meaning()).isNotEqualTo(meaning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ` `                                                        | is empty
            {} {}                                                      | text after its end
            {} x                                                       | not JSON at line 1
            {type:'string'}                                            | not JSON at line 1, column 2
            {'type':'string','type':'null'}                            | Duplicate field 'type'
            'string'                                                   | Make it a schema
            {'type':'text'}                                            | #/type is "text". Make it one of [null,
            {'type':[]}                                                | #/type is []
            {'properties':{'a/b':{'required':true}}}                   | #/properties/a~1b/required is true
            {'properties':{'a':'string'}}                              | #/properties/a is "string"
            {'definitions':{'unused':{'minLength':-1}}}                | #/definitions/unused/minLength is -1
            {'maxItems':1.5}                                           | a whole number
            {'minimum':'1'}                                            | a number
            {'multipleOf':0}                                           | greater than 0
            {'anyOf':[]}                                               | one or more schemas
            {'enum':'a'}                                               | an array
            {'title':7}                                                | a string
            {'pattern':'('}                                            | #/pattern is not a usable regular expression
            {'patternProperties':{'[':{}}}                             | not a usable regular expression
            {'$ref':'#/definitions/a'}                                 | does not exist
            {'$ref':'other.json#/a'}                                   | with the name "other.json"
            {'$schema':'https://json-schema.org/draft/2020-12/schema'} | Write the schema in draft 7
            {'$schema':'https://json-schema.org/draft/2019-09/schema'} | only drafts 4, 6 and 7
            {'$schema':'http://json-schema.org/draft-03/schema#'}      | only drafts 4, 6 and 7
            """)
    void refusesWithPlaceAndRemedy(String text, String message) {
        assertThatThrownBy(() -> parse(text))
                .isInstanceOf(InvalidSchemaException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "true",
                "{'$schema':'http://json-schema.org/draft-04/schema#','required':[],'exclusiveMinimum':0}",
                "{'$schema':'https://example.com/own-dialect','required':['a','a'],'enum':[1,1]}",
                "{'minimum':0,'exclusiveMinimum':true,'maxLength':9007199254740991,'description':null}",
                "{'connect.index':0,'javaType':'a.B','format':'int64','$id':'not a URI'}",
                "{'definitions':{'unused':{'$ref':'gone.json'}}}"
            })
    void acceptsWhatGeneratorsWrite(String text) throws InvalidSchemaException {
        assertThat(parse(text).canonical()).isEqualTo(json(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'title':'a','title':'b'}",
                "{'minLength':-1,'allOf':[]}",
                "{'definitions':{'unused':{'type':'text'}}}",
                "{'properties':{'$id':'misplaced'}}"
            })
    void asksLessOfAStoredSchema(String text) throws InvalidSchemaException {
        assertThatThrownBy(() -> parse(text)).isInstanceOf(InvalidSchemaException.class);
        assertThat(fault(new JsonFormat().parse(json(text), List.of(), Scrutiny.STORED), "{}"))
                .isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'$ref':'#/$defs/List<a b+c>','$defs':{'List<a b+c>':{'type':'integer'}}}",
                "{'$ref':'#/x/a~1b%25/0','x':{'a/b%':[{'type':'integer'}]}}",
                "{'$ref':'#n','definitions':{'a':{'$id':'#n','type':'integer'}}}",
                "{'$id':'http://e.test/a/r','allOf':[{'$ref':'n'}],'$defs':{'a':{'$id':'/a/n','type':'integer'}}}",
                "{'allOf':[{'$id':'inner','allOf':[{'$ref':'#/$defs/a'}]}],'$defs':{'a':{'type':'integer'}}}",
                "{'$ref':'lib/count.json','type':'string'}",
                "{'$ref':'lib/count.json#/definitions/n'}",
                "{'$id':'http://e.test/root.json','allOf':[{'$ref':'lib/count.json'}]}",
                "{'$id':'http://e.test/root.json','allOf':[{'$ref':'http://e.test/lib/count.json'}]}",
                "{'$ref':'urn:whole'}"
            })
    void resolvesReferences(String text) throws InvalidSchemaException {
        ParsedSchema schema = parse(
                text,
                dependency("lib/whole.json", "{'$id':'urn:whole','type':'integer'}"),
                dependency("lib/count.json", "{'$ref':'#/definitions/n','definitions':{'n':{'$ref':'whole.json'}}}"));

        assertThat(fault(schema, "1")).isNull();
        assertThat(fault(schema, "'1'")).contains("\"type\"");
        assertThat(schema.canonical()).isEqualTo(json(text));
    }

    @Test
    void fetchesNothing(@TempDir Path directory) throws IOException, InvalidSchemaException {
        AtomicInteger requests = new AtomicInteger();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("{}".getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        try {
            String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/a.json";
            URI file = Files.writeString(directory.resolve("a.json"), "{}").toUri();
            for (String text : List.of(
                    "{'$ref':'" + url + "'}",
                    "{'$id':'" + url + "','items':{'$ref':'b.json'}}",
                    "{'$ref':'" + file + "'}",
                    "{'$ref':'classpath:/io/corvid/registry/json/Schemas.class'}")) {
                for (Scrutiny scrutiny : Scrutiny.values()) {
                    assertThatThrownBy(() -> new JsonFormat().parse(json(text), List.of(), scrutiny))
                            .hasMessageContaining("nothing is ever fetched");
                }
            }
            ParsedSchema named = parse("{'$schema':'" + url + "','$ref':'" + url + "'}", dependency(url, "false"));

            assertThat(fault(named, "1")).contains("nothing is allowed");
            assertThat(requests).hasValue(0);
        } finally {
            server.stop(0);
        }
    }
}
