package io.corvid.serde.schema;

import java.util.Map;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;

/** A {@link SchemaSerializer} and a {@link SchemaDeserializer} with the same settings, for Kafka Streams. */
public final class SchemaSerde<T> implements Serde<T> {
    private final Serializer<T> serializer = new SchemaSerializer<>();
    private final Deserializer<T> deserializer = new SchemaDeserializer<>();

    @Override
    public void configure(Map<String, ?> settings, boolean isKey) {
        serializer.configure(settings, isKey);
        deserializer.configure(settings, isKey);
    }

    @Override
    public Serializer<T> serializer() {
        return serializer;
    }

    @Override
    public Deserializer<T> deserializer() {
        return deserializer;
    }

    @Override
    public void close() {
        serializer.close();
        deserializer.close();
    }
}
