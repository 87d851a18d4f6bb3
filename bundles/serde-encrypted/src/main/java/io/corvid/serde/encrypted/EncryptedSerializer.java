package io.corvid.serde.encrypted;

import java.util.Map;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts what another serializer writes, by the settings {@code corvid.encryption.*}.
 *
 * <p>Once configured, it may be shared by threads if its delegate may. Null stays null, so that compaction sees a
 * tombstone. Whatever fails, it never returns plaintext.
 */
public final class EncryptedSerializer<T> implements Serializer<T> {
    private record Parts<T>(Serializer<T> delegate, Sealer sealer) {}

    private final @Nullable Serializer<T> given;
    private volatile @Nullable Parts<T> parts;

    /** Wraps the serializer that {@code corvid.encryption.delegate} names. */
    public EncryptedSerializer() {
        given = null;
    }

    /** Wraps this one, and configures and closes it with itself. */
    public EncryptedSerializer(Serializer<T> delegate) {
        given = delegate;
    }

    @Override
    public void configure(Map<String, ?> settings, boolean isKey) {
        configure(new Settings(Placeholders.resolved(settings), isKey));
    }

    void configure(Settings settings) {
        Sealer sealer = new Sealer(settings);
        Serializer<T> delegate = given == null ? Delegates.serializer(settings) : given;
        delegate.configure(settings.forDelegate(), settings.isKey());
        if (given == null) {
            close();
        }
        parts = new Parts<>(delegate, sealer);
    }

    @Override
    public byte @Nullable [] serialize(String topic, @Nullable T data) {
        return serialize(topic, null, data);
    }

    @Override
    public byte @Nullable [] serialize(String topic, @Nullable Headers headers, @Nullable T data) {
        if (data == null) {
            return null;
        }
        Parts<T> own = parts;
        if (own == null) {
            throw new SerializationException(Sealer.NEEDS_KEY + " " + Settings.NEEDS_CONFIGURE);
        }
        byte[] serialized = headers == null
                ? own.delegate().serialize(topic, data)
                : own.delegate().serialize(topic, headers, data);
        return serialized == null ? null : own.sealer().seal(topic, headers, serialized);
    }

    @Override
    public void close() {
        Parts<T> own = parts;
        if (own != null) {
            own.delegate().close();
        }
    }
}
