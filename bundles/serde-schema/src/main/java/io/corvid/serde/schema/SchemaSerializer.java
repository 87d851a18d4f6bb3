package io.corvid.serde.schema;

import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes Avro values, primitives, JSON trees and plain objects with the id of their schema in a registry.
 *
 * <p>Once configured, it may be shared by threads. The first value of each schema blocks while the registry is asked. A
 * value or a schema that is refused gives Kafka's {@code SerializationException}, and a registry that is out of reach
 * its {@code TimeoutException}. Null stays null.
 */
public final class SchemaSerializer<T> implements Serializer<T> {
    private volatile @Nullable RecordWriter writer;

    @Override
    public void configure(Map<String, ?> settings, boolean isKey) {
        close();
        writer = new RecordWriter(new Settings(settings, isKey));
    }

    /** With no headers to put it in, the id is always a prefix. */
    @Override
    public byte @Nullable [] serialize(String topic, @Nullable T value) {
        return serialize(topic, null, value);
    }

    @Override
    public byte @Nullable [] serialize(String topic, @Nullable Headers headers, @Nullable T value) {
        return value == null ? null : Failures.configured(writer).write(topic, headers, value);
    }

    @Override
    public void close() {
        Optional.ofNullable(writer).ifPresent(RecordWriter::close);
    }
}
