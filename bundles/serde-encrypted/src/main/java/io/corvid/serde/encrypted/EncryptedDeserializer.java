package io.corvid.serde.encrypted;

import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Decrypts records for another deserializer, by the settings {@code corvid.encryption.*}.
 *
 * <p>Once configured, it may be shared by threads if its delegate may. Null stays null. A record that cannot be
 * decrypted gives a {@link DecryptionException}, and the delegate sees nothing of it.
 */
public final class EncryptedDeserializer<T> implements Deserializer<T> {
    private record Parts<T>(Opener opener, Deserializer<T> delegate) {}

    private final @Nullable Deserializer<T> given;
    private volatile @Nullable Parts<T> parts;

    /** Wraps the deserializer that {@code corvid.encryption.delegate} names. */
    public EncryptedDeserializer() {
        given = null;
    }

    /** Wraps this one, and configures and closes it with itself. */
    public EncryptedDeserializer(Deserializer<T> delegate) {
        given = delegate;
    }

    @Override
    public void configure(Map<String, ?> settings, boolean isKey) {
        configure(new Settings(Placeholders.resolved(settings), isKey));
    }

    void configure(Settings settings) {
        Opener opener = new Opener(settings);
        Deserializer<T> delegate = given == null ? Delegates.deserializer(settings) : given;
        delegate.configure(settings.forDelegate(), settings.isKey());
        if (given == null) {
            close();
        }
        parts = new Parts<>(opener, delegate);
    }

    @Override
    public @Nullable T deserialize(String topic, byte @Nullable [] data) {
        return deserialize(topic, null, data);
    }

    @Override
    public @Nullable T deserialize(String topic, @Nullable Headers headers, byte @Nullable [] data) {
        return data == null ? null : deserialize(topic, headers, ByteBuffer.wrap(data));
    }

    @Override
    public @Nullable T deserialize(String topic, @Nullable Headers headers, @Nullable ByteBuffer data) {
        if (data == null) {
            return null;
        }
        Parts<T> own = parts;
        if (own == null) {
            throw new SerializationException(Opener.NEEDS_KEY + " " + Settings.NEEDS_CONFIGURE);
        }
        Opener.Opened opened = own.opener().open(topic, headers, data);
        return opened.headers() == null
                ? own.delegate().deserialize(topic, opened.bytes())
                : own.delegate().deserialize(topic, opened.headers(), opened.bytes());
    }

    @Override
    public void close() {
        Parts<T> own = parts;
        if (own != null) {
            own.delegate().close();
        }
    }
}
