package io.corvid.console.messages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.console.web.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.RandomData;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroJsonTest {
    private static final Schema EVERYTHING = schema("""
            {'type':'record','name':'All','fields':[
              {'name':'long','type':'long'}, {'name':'double','type':'double'}, {'name':'float','type':'float'},
              {'name':'text','type':['null','string','boolean']}, {'name':'bytes','type':'bytes'},
              {'name':'fixed','type':{'type':'fixed','name':'Four','size':4}},
              {'name':'colour','type':{'type':'enum','name':'Colour','symbols':['RED','BLUE']}},
              {'name':'nested','type':{'type':'map','values':{'type':'array','items':'int'}}}]}""");

    private static Schema schema(String quoted) {
        return new Schema.Parser().parse(quoted.replace('\'', '"'));
    }

    private static Content shown(Schema schema, byte[] payload) {
        byte[] framed = ByteBuffer.allocate(5 + payload.length)
                .put((byte) 0)
                .putInt(7)
                .put(payload)
                .array();
        return new Presenter(id -> Optional.of(new Schemas.Known("AVRO", schema)), 100_000, false)
                .show(new ConsumerRecord<>("t", 0, 0, null, framed))
                .value();
    }

    private static byte[] writtenByAvro(long seed) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new GenericDatumWriter<>(EVERYTHING)
                .write(
                        new RandomData(EVERYTHING, 1, seed).iterator().next(),
                        EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }

    private static Object readByAvro(byte[] payload) throws IOException {
        return new GenericDatumReader<>(EVERYTHING)
                .read(null, DecoderFactory.get().binaryDecoder(payload, null));
    }

    @Property(seed = "8", tries = 300)
    void whatIsShownCanBeProducedAgain(@ForAll long seed) throws IOException {
        byte[] payload = writtenByAvro(seed);

        byte[] again = JsonToAvro.encode(
                EVERYTHING, Json.MAPPER.readTree(shown(EVERYTHING, payload).text()));

        assertThat(readByAvro(again)).isEqualTo(readByAvro(payload));
    }

    @Property(seed = "8", tries = 1000)
    void aDamagedPayloadIsDecodedOrSaidNotToFit(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        byte[] whole = writtenByAvro(seed);
        byte[] payload =
                Arrays.copyOf(whole, random.nextBoolean() ? whole.length : 1 + random.nextInt(whole.length + 9));
        payload[random.nextInt(payload.length)] = (byte) random.nextInt();

        assertThat(shown(EVERYTHING, payload))
                .matches(content ->
                        content.format().equals("avro") || content.note().contains("does not fit"));
    }

    @Test
    void anArrayThatClaimsEndlessNullsIsShortened() {
        assertThat(shown(
                                schema("{'type':'array','items':'null'}"),
                                HexFormat.of().parseHex("feffffffffffffff7f"))
                        .shortened())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'long' | 9223372036854775807
            {'type':'bytes','logicalType':'decimal','precision':30,'scale':2} | -1234567890123456789012.30
            {'type':'fixed','name':'Sum','size':9,'logicalType':'decimal','precision':12,'scale':2} | -0.10
            """)
    void numbersKeepEveryDigit(String type, String number) throws IOException {
        assertThat(shown(schema(type), JsonToAvro.encode(schema(type), Json.MAPPER.readTree(number)))
                        .text())
                .isEqualTo(number);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                  | $.n is missing
            {"n":[1,"2"]}       | $.n[1] must be of the type int
            {"n":[3000000000]}  | $.n[0] must be of the type int
            {"n":[],"other":1}  | $.other is no field of Few
            """)
    void aValueThatDoesNotFitIsRefusedByItsPath(String json, String message) {
        Schema few = schema("{'type':'record','name':'Few',"
                + "'fields':[{'name':'n','type':['null',{'type':'array','items':'int'}]}]}");

        assertThatThrownBy(() -> JsonToAvro.encode(few, Json.MAPPER.readTree(json)))
                .hasMessageContaining(message);
    }
}
