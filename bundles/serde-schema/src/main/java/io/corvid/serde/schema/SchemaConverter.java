package io.corvid.serde.schema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.connect.data.ConnectSchema;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.errors.RetriableException;
import org.apache.kafka.connect.storage.Converter;
import org.jspecify.annotations.Nullable;

/**
 * Kafka Connect's data as records of a registered schema. It writes Avro, or JSON with {@code schema.type=json}, and
 * reads both.
 *
 * <p>What cannot be converted gives a {@link DataException}, and a registry that is out of reach a {@link
 * RetriableException}. Null stays null.
 */
public final class SchemaConverter implements Converter {
    private record Parts(
            boolean writesJson, Cache<Schema, OwnSchema> schemas, RecordWriter writer, RecordReader reader) {}

    private record ConnectData(AvroCodec avro, PayloadDecoder json) implements RecordReader.Decoders {
        @Override
        public PayloadDecoder avro(org.apache.avro.Schema writer) {
            Schema schema = AvroToConnect.schema(writer);
            PayloadDecoder decoder = avro.decoder(writer);
            return payload -> new SchemaAndValue(schema, AvroToConnect.value(writer, schema, decoder.decode(payload)));
        }

        @Override
        public PayloadDecoder json(String text, Supplier<Map<String, String>> referenced) {
            Schema schema = JsonSchemaToConnect.schema(text, referenced.get());
            return payload -> new SchemaAndValue(
                    schema, JsonToConnect.value(schema, (JsonNode) requireNonNull(json.decode(payload))));
        }
    }

    private volatile @Nullable Parts parts;

    @Override
    public void configure(Map<String, ?> settings, boolean isKey) {
        close();
        Settings own = new Settings(settings, isKey);
        // The settings that choose an application's classes do not apply.
        Settings plain = new Settings(Map.of(), isKey);
        parts = new Parts(
                own.choice("schema.type", "", "avro", "json") == 1,
                new Cache<>(own.cacheSize(), Cache.FOR_EVER),
                new RecordWriter(own),
                new RecordReader(own, new ConnectData(new AvroCodec(plain), JsonCodec.decoder(plain))));
    }

    @Override
    public byte @Nullable [] fromConnectData(String topic, @Nullable Schema schema, @Nullable Object value) {
        return fromConnectData(topic, null, schema, value);
    }

    @Override
    public byte @Nullable [] fromConnectData(
            String topic, @Nullable Headers headers, @Nullable Schema schema, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        Parts own = Failures.configured(parts);
        return converting(() -> {
            if (schema == null) {
                return own.writer().write(topic, headers, value);
            }
            ConnectSchema.validateValue(schema, value);
            OwnSchema target = own.schemas()
                    .get(
                            schema,
                            () -> own.writesJson()
                                    ? OwnSchema.Json.of(ConnectToJson.schema(schema))
                                    : new OwnSchema.Avro(ConnectToAvro.schema(schema)));
            Object datum = target instanceof OwnSchema.Avro avro
                    ? requireNonNull(ConnectToAvro.value(schema, avro.schema(), value))
                    : ConnectToJson.value(schema, value);
            return own.writer().write(topic, headers, datum, target);
        });
    }

    @Override
    public SchemaAndValue toConnectData(String topic, byte @Nullable [] data) {
        return toConnectData(topic, null, data);
    }

    @Override
    public SchemaAndValue toConnectData(String topic, @Nullable Headers headers, byte @Nullable [] data) {
        return data == null
                ? SchemaAndValue.NULL
                : converting(() -> (SchemaAndValue)
                        requireNonNull(Failures.configured(parts).reader().read(topic, headers, data)));
    }

    private static <T> T converting(Supplier<T> conversion) {
        try {
            return conversion.get();
        } catch (TimeoutException e) {
            throw new RetriableException(e.getMessage(), e);
        } catch (SerializationException e) {
            throw new DataException(e.getMessage(), e);
        }
    }

    @Override
    public void close() {
        Parts own = parts;
        if (own != null) {
            own.writer().close();
            own.reader().close();
        }
    }
}
