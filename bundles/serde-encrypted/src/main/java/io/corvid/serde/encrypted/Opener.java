package io.corvid.serde.encrypted;

import io.corvid.serde.encrypted.internal.Envelope;
import io.corvid.serde.encrypted.internal.Part;
import io.corvid.serde.encrypted.internal.Reading;
import io.corvid.serde.encrypted.internal.Reading.Flaw;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import javax.crypto.AEADBadTagException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** Takes out of an envelope what a delegate wrote. It is thread-safe. */
final class Opener {
    static final String NEEDS_KEY =
            "Nothing can be decrypted without a key. Set " + Setting.SECRET + " or " + Setting.KEYSTORE_LOCATION + ".";

    /** What a delegate is to read. */
    @SuppressWarnings("ArrayRecordComponent") // It is only handed on.
    record Opened(byte[] bytes, @Nullable Headers headers) {}

    private final Gcm gcm = new Gcm();
    private final Part part;
    private final boolean allowsPlaintext;
    private final int largestDecompressed;
    private final Keyring keyring;

    Opener(Settings settings) {
        if (!settings.canDecrypt()) {
            throw new ConfigException(NEEDS_KEY);
        }
        part = settings.part();
        allowsPlaintext = settings.flag(Setting.ALLOW_PLAINTEXT);
        largestDecompressed = settings.largestDecompressed();
        keyring = part == Part.KEY
                ? new Keyring(List.of(settings.keySecret()), List.of())
                : new Keyring(settings.secrets(), settings.keystores());
    }

    /** Throws {@link DecryptionException}. The buffer is not moved. */
    Opened open(String topic, @Nullable Headers headers, ByteBuffer data) {
        ByteBuffer bytes = data.hasArray()
                ? ByteBuffer.wrap(data.array(), data.arrayOffset() + data.position(), data.remaining())
                : ByteBuffer.wrap(copyOf(data));
        try {
            Reading reading = Envelope.read(bytes, keyring::checksumOf);
            if (reading instanceof Envelope envelope) {
                return new Opened(decrypt(envelope, bytes.array()), vouchedFor(headers, envelope, bytes.array()));
            }
            if (reading == Flaw.PLAINTEXT && allowsPlaintext) {
                return new Opened(copyOf(bytes), headers);
            }
            throw Unreadable.of((Flaw) reading);
        } catch (Unreadable e) {
            throw e.in(part, topic);
        }
    }

    private static byte[] copyOf(ByteBuffer bytes) {
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(bytes.position(), copy);
        return copy;
    }

    private byte[] decrypt(Envelope envelope, byte[] bytes) throws Unreadable {
        try {
            byte[] plaintext =
                    gcm.decrypt(keyring.keyOf(bytes, envelope.keysAt(), envelope.nonceAt()), envelope, bytes);
            return envelope.compressed()
                    ? Zlib.expand(plaintext, envelope.magicAt() - envelope.start(), largestDecompressed)
                    : plaintext;
        } catch (AEADBadTagException e) {
            throw Unreadable.changed();
        } catch (GeneralSecurityException e) {
            throw new SerializationException("This Java cannot decrypt AES-256-GCM.", e);
        }
    }

    /**
     * A delegate believes the header that names a schema, so it gets the envelope's copy or none. That also serves
     * where the headers were not kept with the bytes.
     */
    private @Nullable Headers vouchedFor(@Nullable Headers headers, Envelope envelope, byte[] bytes) throws Unreadable {
        if (!envelope.governsSchemaHeader(part)) {
            return headers;
        }
        Header shown = headers == null ? null : headers.lastHeader(part.schemaHeader());
        if (envelope.schemaHeaderAt() == envelope.keysAt()) {
            return shown == null ? headers : new RecordHeaders(headers).remove(part.schemaHeader());
        }
        byte[] written = Arrays.copyOfRange(bytes, envelope.schemaHeaderAt(), envelope.keysAt());
        if (shown == null) {
            return new RecordHeaders(headers).add(part.schemaHeader(), written);
        }
        if (!Arrays.equals(shown.value(), written)) {
            throw Unreadable.changed();
        }
        return headers;
    }
}
