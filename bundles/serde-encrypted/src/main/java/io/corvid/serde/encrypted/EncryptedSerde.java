package io.corvid.serde.encrypted;

import java.util.Map;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;

/**
 * An {@link EncryptedSerializer} and an {@link EncryptedDeserializer} with the same settings, for Kafka Streams. With
 * only a truststore it only writes, and with only a keystore it only reads.
 */
public final class EncryptedSerde<T> implements Serde<T> {
    private final EncryptedSerializer<T> serializer;
    private final EncryptedDeserializer<T> deserializer;

    /** Wraps the serde that {@code corvid.encryption.delegate} names. */
    public EncryptedSerde() {
        serializer = new EncryptedSerializer<>();
        deserializer = new EncryptedDeserializer<>();
    }

    /** Wraps this one's halves, and configures and closes them with itself. */
    public EncryptedSerde(Serde<T> delegate) {
        serializer = new EncryptedSerializer<>(delegate.serializer());
        deserializer = new EncryptedDeserializer<>(delegate.deserializer());
    }

    @Override
    public void configure(Map<String, ?> settings, boolean isKey) {
        Settings own = new Settings(Placeholders.resolved(settings), isKey).withSomeKey();
        if (own.canEncrypt()) {
            serializer.configure(own);
        }
        if (own.canDecrypt()) {
            deserializer.configure(own);
        }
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
        try (serializer) {
            deserializer.close();
        }
    }
}
