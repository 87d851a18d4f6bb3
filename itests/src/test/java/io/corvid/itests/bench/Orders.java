package io.corvid.itests.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.itests.support.Unchecked;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** Payloads of about 1 KB that are made of many small values: orders, with as many lines as that takes. */
final class Orders {
    static final int COUNT = 256;

    static final String AVRO_SCHEMA = """
            {"type": "record", "name": "Order", "namespace": "shop", "fields": [
              {"name": "id", "type": "string"},
              {"name": "placed", "type": {"type": "long", "logicalType": "timestamp-millis"}},
              {"name": "status", "type": {"type": "enum", "name": "Status", "symbols": ["NEW", "PAID", "SENT"]}},
              {"name": "note", "type": ["null", "string"]},
              {"name": "tags", "type": {"type": "map", "values": "string"}},
              {"name": "lines", "type": {"type": "array", "items": {"type": "record", "name": "Line", "fields": [
                {"name": "sku", "type": "string"},
                {"name": "title", "type": "string"},
                {"name": "quantity", "type": "int"},
                {"name": "price", "type": "double"},
                {"name": "discount", "type": ["null", "int"]}]}}}]}""";

    static final String JSON_SCHEMA = """
            {"title": "Order", "type": "object", "additionalProperties": false,
             "required": ["id", "placed", "status", "lines"], "properties": {
              "id": {"type": "string", "maxLength": 36},
              "placed": {"type": "integer"},
              "status": {"enum": ["NEW", "PAID", "SENT"]},
              "note": {"type": ["null", "string"]},
              "tags": {"type": "object", "additionalProperties": {"type": "string"}},
              "lines": {"type": "array", "items": {"type": "object", "additionalProperties": false,
                "required": ["sku", "quantity", "price"], "properties": {
                "sku": {"type": "string", "pattern": "^SKU-[0-9]+$"},
                "title": {"type": "string"},
                "quantity": {"type": "integer", "minimum": 1},
                "price": {"type": "number", "minimum": 0},
                "discount": {"type": ["null", "integer"]}}}}}}""";

    static final Schema ORDER = new Schema.Parser().parse(AVRO_SCHEMA);

    private static final int LEAST_BYTES = 1000;

    private Orders() {}

    static List<byte[]> avro() {
        return payloads(order -> Unchecked.get(() -> {
            var bytes = new ByteArrayOutputStream();
            Encoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
            new GenericDatumWriter<>(ORDER).write(order, encoder);
            return bytes.toByteArray();
        }));
    }

    static List<byte[]> json() {
        return payloads(order -> GenericData.get().toString(order).getBytes(UTF_8));
    }

    private static List<byte[]> payloads(Function<GenericRecord, byte[]> encoding) {
        Random random = new Random(1);
        return Stream.generate(() -> payload(encoding, random)).limit(COUNT).toList();
    }

    private static byte[] payload(Function<GenericRecord, byte[]> encoding, Random random) {
        Schema status = ORDER.getField("status").schema();
        List<GenericRecord> lines = new ArrayList<>();
        GenericRecord order = new GenericRecordBuilder(ORDER)
                .set("id", new UUID(random.nextLong(), random.nextLong()).toString())
                .set("placed", 1_800_000_000_000L + random.nextInt())
                .set(
                        "status",
                        new GenericData.EnumSymbol(
                                status, status.getEnumSymbols().get(random.nextInt(3))))
                .set("note", random.nextBoolean() ? null : "Leave it at the door")
                .set("tags", Map.of("channel", "web", "campaign", "c" + random.nextInt(1000)))
                .set("lines", lines)
                .build();
        while (encoding.apply(order).length < LEAST_BYTES) {
            lines.add(new GenericRecordBuilder(ORDER.getField("lines").schema().getElementType())
                    .set("sku", "SKU-" + random.nextInt(10_000_000))
                    .set("title", "An article " + "x".repeat(random.nextInt(40)))
                    .set("quantity", 1 + random.nextInt(100))
                    .set("price", random.nextInt(100_000) / 100.0)
                    .set("discount", random.nextInt(4) == 0 ? random.nextInt(50) : null)
                    .build());
        }
        return encoding.apply(order);
    }
}
