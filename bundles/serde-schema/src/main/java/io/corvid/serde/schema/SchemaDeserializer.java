package io.corvid.serde.schema;

import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads Avro and JSON records by the schema whose id they carry, in a header or as a prefix.
 *
 * <p>Once configured, it may be shared by threads. The first record of each schema blocks while the registry is asked.
 * A record that cannot be read gives Kafka's {@code SerializationException}, and a registry that is out of reach its
 * {@code TimeoutException}. Null stays null.
 */
public final class SchemaDeserializer<T> implements Deserializer<T> {
    private record Values(AvroCodec avro, PayloadDecoder json) implements RecordReader.Decoders {
        @Override
        public PayloadDecoder avro(Schema writer) {
            return avro.decoder(writer);
        }

        @Override
        public PayloadDecoder json(String schema, Supplier<Map<String, String>> referenced) {
            return json;
        }
    }

    private volatile @Nullable RecordReader reader;

    @Override
    public void configure(Map<String, ?> settings, boolean isKey) {
        close();
        Settings own = new Settings(settings, isKey);
        reader = new RecordReader(own, new Values(new AvroCodec(own), JsonCodec.decoder(own)));
    }

    @Override
    public @Nullable T deserialize(String topic, byte @Nullable [] data) {
        return deserialize(topic, null, data);
    }

    @Override
    @SuppressWarnings("unchecked") // The record's schema decides the type.
    public @Nullable T deserialize(String topic, @Nullable Headers headers, byte @Nullable [] data) {
        return data == null ? null : (T) Failures.configured(reader).read(topic, headers, data);
    }

    @Override
    public void close() {
        Optional.ofNullable(reader).ifPresent(RecordReader::close);
    }
}
