package io.corvid.serde.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.connect.data.Date;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;

/** Random schemas and values, through each of the ways to write and read them. */
class RoundTripTest {
    private static final int DAY = 86_400_000;
    private static final List<Supplier<SchemaBuilder>> SCALARS = List.of(
            SchemaBuilder::int8,
            SchemaBuilder::int16,
            SchemaBuilder::int32,
            SchemaBuilder::int64,
            SchemaBuilder::float32,
            SchemaBuilder::float64,
            SchemaBuilder::bool,
            SchemaBuilder::string,
            () -> Decimal.builder(3),
            Date::builder,
            Time::builder,
            Timestamp::builder);

    private final FakeRegistry registry = new FakeRegistry();
    private final SchemaSerde<Object> serde = registry.serde();
    private final SchemaConverter avro = converter("avro");
    private final SchemaConverter json = converter("json");

    @AfterProperty
    void stop() {
        registry.close();
    }

    private SchemaConverter converter(String type) {
        SchemaConverter converter = new SchemaConverter();
        converter.configure(registry.settings("schema.type", type), false);
        return converter;
    }

    @Property(tries = 100, seed = "5")
    void whatIsWrittenIsReadWithItsSchema(@ForAll long seed) {
        Random random = new Random(seed);
        Schema schema = struct(random, 3).build();
        Object value = value(random, schema);

        for (SchemaConverter converter : List.of(avro, json)) {
            assertThat(converter.toConnectData("t", converter.fromConnectData("t", schema, value)))
                    .isEqualTo(new SchemaAndValue(schema, value));
        }
        byte[] bytes = avro.fromConnectData("t", schema, value);
        Object generic = serde.deserializer().deserialize("t", bytes);
        assertThat(serde.deserializer().deserialize("t", serde.serializer().serialize("t", generic)))
                .isEqualTo(generic);
    }

    @Property(tries = 40, seed = "5")
    void aDamagedRecordIsReadOrRefusedAndOneCutShortIsRefused(@ForAll long seed) {
        Random random = new Random(seed);
        Schema schema = struct(random, 3).field("last", Schema.INT64_SCHEMA).build();
        byte[] bytes = avro.fromConnectData("t", schema, value(random, schema));

        for (int i = 5; i < bytes.length; i++) {
            byte[] cut = Arrays.copyOf(bytes, i);
            assertThatThrownBy(() -> serde.deserializer().deserialize("t", cut))
                    .isInstanceOf(SerializationException.class);
            byte[] damaged = bytes.clone();
            damaged[i] = (byte) random.nextInt();
            assertThat(
                            Optional.ofNullable(
                                    catchThrowable(() -> serde.deserializer().deserialize("t", damaged)))
                                    .stream())
                    .allMatch(SerializationException.class::isInstance);
        }
    }

    private static SchemaBuilder struct(Random random, int depth) {
        SchemaBuilder struct = SchemaBuilder.struct();
        for (int i = random.nextInt(5); i >= 0; i--) {
            SchemaBuilder field = any(random, depth - 1);
            if (random.nextInt(3) == 0 && ConnectTypes.takesDefault(field)) {
                field.defaultValue(value(random, field));
            }
            struct.field("f" + i, field.build());
        }
        return struct;
    }

    private static SchemaBuilder any(Random random, int depth) {
        SchemaBuilder builder = switch (random.nextInt(depth > 0 ? 0 : 4, 8)) {
            case 0 -> struct(random, depth);
            case 1 -> SchemaBuilder.array(any(random, depth - 1).build());
            case 2 ->
                SchemaBuilder.map(Schema.STRING_SCHEMA, any(random, depth - 1).build());
            case 3 ->
                SchemaBuilder.map(any(random, 0).build(), any(random, depth - 1).build());
            default -> SCALARS.get(random.nextInt(SCALARS.size())).get();
        };
        return random.nextInt(3) == 0 ? builder.optional() : builder;
    }

    private static Object value(Random random, Schema schema) {
        if (schema.isOptional() && random.nextInt(3) == 0) {
            return null;
        }
        return switch (schema.type()) {
            case STRUCT -> {
                Struct struct = new Struct(schema);
                schema.fields().forEach(field -> struct.put(field, value(random, field.schema())));
                yield struct;
            }
            case ARRAY ->
                Stream.generate(() -> value(random, schema.valueSchema()))
                        .limit(random.nextInt(3))
                        .toList();
            case MAP -> {
                Map<Object, Object> map = new HashMap<>();
                for (int i = random.nextInt(3); i > 0; i--) {
                    map.put(value(random, schema.keySchema()), value(random, schema.valueSchema()));
                }
                yield map;
            }
            default -> schema.name() == null ? scalar(random, schema) : logical(random, schema);
        };
    }

    private static Object scalar(Random random, Schema schema) {
        return switch (schema.type()) {
            case INT8 -> (byte) random.nextInt();
            case INT16 -> (short) random.nextInt();
            case INT32 -> random.nextInt();
            case INT64 -> random.nextLong();
            case FLOAT32 -> random.nextFloat();
            case FLOAT64 -> random.nextGaussian();
            case BOOLEAN -> random.nextBoolean();
            default -> "\"я\n" + random.nextInt(100);
        };
    }

    private static Object logical(Random random, Schema schema) {
        return switch (schema.name()) {
            case Decimal.LOGICAL_NAME -> BigDecimal.valueOf(random.nextLong(), 3);
            case Date.LOGICAL_NAME -> new java.util.Date((long) DAY * random.nextInt(-30_000, 30_000));
            case Time.LOGICAL_NAME -> new java.util.Date(random.nextInt(DAY));
            default -> new java.util.Date(random.nextLong() >> 20);
        };
    }
}
