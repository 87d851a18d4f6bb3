package io.corvid.registry.avro;

import io.corvid.registry.format.InvalidSchemaException;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.SchemaFormat.Dependency;
import io.corvid.registry.format.SchemaFormat.Scrutiny;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.EncoderFactory;

/** Shorthand for the tests, whose schemas have single quotes for double ones. */
final class Avro {
    static final AvroFormat FORMAT = new AvroFormat();

    private Avro() {}

    static String json(String text) {
        return text.replace('\'', '"');
    }

    static String record(String name, String... fields) {
        return json("{'type':'record','name':'" + name + "','fields':[" + String.join(",", fields) + "]}");
    }

    static String field(String name, String type) {
        return json("{'name':'" + name + "','type':" + type + "}");
    }

    static String array(String items) {
        return json("{'type':'array','items':" + items + "}");
    }

    static String repeat(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(","));
    }

    /** Records that each hold the next one twice, so that the innermost is used 2^levels times. */
    static String doubling(int levels, String innermostFields, String fieldAttributes) {
        String type = record("T0", innermostFields);
        for (int i = 1; i <= levels; i++) {
            type = record(
                    "T" + i, field("a", type + fieldAttributes), field("b", "'T" + (i - 1) + "'" + fieldAttributes));
        }
        return type;
    }

    static ParsedSchema parse(String text, String... dependencies) throws InvalidSchemaException {
        return parse(Scrutiny.NEW, text, dependencies);
    }

    static ParsedSchema parse(Scrutiny scrutiny, String text, String... dependencies) throws InvalidSchemaException {
        return FORMAT.parse(
                json(text),
                Arrays.stream(dependencies)
                        .map(dependency -> new Dependency("other", json(dependency)))
                        .toList(),
                scrutiny);
    }

    static byte[] encode(Schema schema, Object datum, boolean sizedBlocks) throws IOException {
        var out = new ByteArrayOutputStream();
        var encoder = sizedBlocks
                ? new EncoderFactory().configureBlockSize(64).blockingBinaryEncoder(out, null)
                : EncoderFactory.get().binaryEncoder(out, null);
        new GenericDatumWriter<>(schema).write(datum, encoder);
        encoder.flush();
        return out.toByteArray();
    }

    static boolean readsAll(GenericDatumReader<Object> reader, BinaryDecoder decoder) {
        try {
            reader.read(null, decoder);
            return decoder.isEnd();
        } catch (IOException | RuntimeException e) {
            return false;
        }
    }
}
