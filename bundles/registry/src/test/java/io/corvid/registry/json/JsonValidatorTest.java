package io.corvid.registry.json;

import static io.corvid.registry.json.Schemas.fault;
import static io.corvid.registry.json.Schemas.parse;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonValidatorTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            {'type':'integer'}                          ; 1.0          ; 1.5           ; type
            {'type':['string','null']}                  ; null         ; 0             ; type
            {'enum':[{'a':1,'b':[2]}]}                  ; {'b':[2.0],'a':1} ; {'a':1}  ; enum
            {'const':null}                              ; null         ; 'null'        ; const
            {'minimum':0.1}                             ; 0.1          ; 0.09999999999999999999 ; minimum
            {'maximum':5,'exclusiveMaximum':true}       ; 4.9          ; 5             ; exclusiveMaximum
            {'maximum':9,'exclusiveMaximum':5}          ; 4.9          ; 5             ; exclusiveMaximum
            {'multipleOf':0.01}                         ; 19.99        ; 19.999        ; multipleOf
            {'maxLength':1}                             ; '😀'         ; 'ab'          ; maxLength
            {'pattern':'^(?!x)(?<!y)[]a|*]{2}$'}        ; 'a|'         ; 'a('          ; pattern
            {'pattern':'(a|b)+?\\\\1\\\\p{L}'}          ; '-bbé'       ; 'abé'         ; pattern
            {'format':'date-time'}                      ; '2026-01-02T03:04:05Z' ; '2026-01-02' ; format
            {'format':'email'}                          ; 'a@example.com' ; 'a'        ; format
            {'format':'ipv6'}                           ; '::1'        ; 'a'           ; format
            {'format':'uri-template'}                   ; '/a/{b}'     ; '/a/{b'       ; format
            {'uniqueItems':true}                        ; [1,'1',[1]]  ; [10,1e1]      ; uniqueItems
            {'items':[{}],'additionalItems':false}      ; [1]          ; [1,2]         ; false
            {'contains':{'const':1}}                    ; [0,1]        ; []            ; contains
            {'minItems':1}                              ; [0]          ; []            ; minItems
            {'required':['a'],'properties':{'a':{'default':1}}} ; {'a':null} ; {}      ; required
            {'dependencies':{'a':['b']}}                ; {'b':1}      ; {'a':1}       ; dependencies
            {'dependencies':{'a':{'maxProperties':1}}}  ; {'a':1}      ; {'a':1,'b':1} ; maxProperties
            {'patternProperties':{'^x':{'type':'null'}}} ; {'ax':1}    ; {'xa':1}      ; type
            {'propertyNames':{'maxLength':1}}           ; {'a':1}      ; {'ab':1}      ; propertyNames
            {'oneOf':[{'type':'integer'},{'minimum':2}]} ; 1           ; 2             ; oneOf
            {'anyOf':[{'type':'null'},{'minimum':2}]}   ; 2            ; 1             ; anyOf
            {'not':{'type':'null'}}                     ; 1            ; null          ; not
            {'if':{'minimum':5},'else':{'const':1}}     ; 6            ; 2             ; const
            {'type':'array','items':{'$ref':'#'}}       ; [[[]]]       ; [[1]]         ; type
            """)
    void namesTheBrokenKeyword(String text, String valid, String invalid, String keyword)
            throws InvalidSchemaException {
        ParsedSchema schema = parse(text);

        assertThat(fault(schema, valid)).isNull();
        assertThat(fault(schema, invalid)).contains("breaks \"" + keyword + "\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            04 ; 'const':1
            06 ; 'if':true,'then':false
            06 ; 'format':'date'
            """)
    void ignoresWhatADraftLacks(String draft, String keywords) throws InvalidSchemaException {
        String declared = "{'$schema':'http://json-schema.org/draft-" + draft + "/schema#'," + keywords + "}";

        assertThat(fault(parse(declared), "'a'")).isNull();
        assertThat(fault(parse("{" + keywords + "}"), "'a'")).isNotNull();
    }

    @Test
    void namesThePlaceInRecordAndSchema() throws InvalidSchemaException {
        ParsedSchema schema =
                parse("{'properties':{'lines':{'anyOf':[{'type':'null'},{'items':{'required':['n']}}]}}}");

        assertThat(fault(schema, "{'lines':[{'n':1},{}]}"))
                .isEqualTo("The value at #/lines/1 breaks \"required\" of the schema at"
                        + " #/properties/lines/anyOf/1/items: required key [n] not found");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            {'pattern':'^a'}                         ; 's4711'
            {'format':'email'}                       ; 's4711'
            {'enum':['a']}                           ; 's4711'
            {'maximum':1}                            ; 4711
            {'additionalProperties':false}           ; {'s4711':1}
            {'additionalProperties':{'type':'null'}} ; {'s4711':4711}
            {'propertyNames':{'maxLength':1}}        ; {'s4711':1}
            {}                                       ; {'s4711':1,'s4711':2}
            {}                                       ; s4711
            {}                                       ; 4711e99999999999
            """)
    void quotesNothingOfTheRecord(String text, String payload) throws InvalidSchemaException {
        assertThat(fault(parse(text), payload)).isNotNull().doesNotContain("4711");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", " ", "{a:1}", "[1,]", "[1", "{'a':", "01", "NaN", "{} {}", "1 x", "/**/1", "'\t'", "\uFEFF1"
            })
    void refusesWhatIsNotJson(String payload) throws InvalidSchemaException {
        assertThat(fault(parse("{}"), payload)).contains("not JSON");
    }

    @ParameterizedTest
    @ValueSource(strings = {"22c0af22", "22eda08022", "22e28222", "fffe3100"})
    void refusesWhatIsNotUtf8(String hex) throws InvalidSchemaException {
        assertThat(parse("{}")
                        .validator()
                        .faultIn(ByteBuffer.wrap(HexFormat.of().parseHex(hex)), 0))
                .contains("not UTF-8");
    }

    @Test
    void readsFromTheStartOfADirectBufferAndLeavesItsPosition() throws InvalidSchemaException {
        ByteBuffer payload = ByteBuffer.allocateDirect(9)
                .put("xxxxx12xx".getBytes(UTF_8))
                .position(1)
                .limit(7)
                .asReadOnlyBuffer();

        assertThat(parse("{'const':12}").validator().faultIn(payload, 5)).isNull();
        assertThat(payload.position()).isEqualTo(1);
    }
}
