package io.corvid.serde.encrypted;

import io.corvid.serde.encrypted.internal.Envelope;
import io.corvid.serde.encrypted.internal.Part;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Puts what a delegate wrote into an envelope. It is thread-safe. */
final class Sealer {
    static final String NEEDS_KEY = "Nothing can be encrypted without a key. Set " + Setting.SECRET + " or "
            + Setting.TRUSTSTORE_LOCATION + ".";

    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private final Part part;
    private final Setting showing;
    private final boolean showsSchemaId;
    private final int largestCompressed;
    private final Encryptor encryptor;

    Sealer(Settings settings) {
        this(settings, System::nanoTime);
    }

    Sealer(Settings settings, LongSupplier nanoTime) {
        part = settings.part();
        showing = part == Part.KEY ? Setting.KEY_SHOW_SCHEMA_ID : Setting.SHOW_SCHEMA_ID;
        showsSchemaId = settings.flag(showing);
        // Compressors differ, so a compressed key would not be the same everywhere.
        largestCompressed = settings.compresses() && part == Part.VALUE ? settings.largestDecompressed() : -1;
        encryptor = part == Part.KEY ? new KeyEncryptor(settings.keySecret()) : valueEncryptor(settings, nanoTime);
    }

    private static Encryptor valueEncryptor(Settings settings, LongSupplier nanoTime) {
        if (!settings.canEncrypt()) {
            throw new ConfigException(NEEDS_KEY);
        }
        if (settings.has(Setting.SECRET) && settings.has(Setting.TRUSTSTORE_LOCATION)) {
            throw new ConfigException("Set " + Setting.SECRET + " or " + Setting.TRUSTSTORE_LOCATION
                    + ", not both. A secret that is only for reading goes in " + Settings.ACCEPTED + "NAME.secret.");
        }
        int mostUses = settings.number(Setting.MAX_RECORDS, 100_000_000);
        int longestMillis =
                settings.number(Setting.MAX_AGE, (int) Duration.ofDays(1).toMillis());
        KeySource keys = settings.has(Setting.SECRET)
                ? KeySource.of(settings.secret())
                : new KeySource.Truststore(settings.truststore());
        try {
            return new ValueEncryptor(keys, mostUses, Duration.ofMillis(longestMillis), nanoTime);
        } catch (GeneralSecurityException e) {
            throw new ConfigException("No data key can be made: " + e.getMessage() + ".");
        }
    }

    /** The headers are the record's, as the delegate left them. */
    byte[] seal(String topic, @Nullable Headers headers, byte[] serialized) {
        ByteBuffer plaintext = ByteBuffer.wrap(serialized);
        // A key must have the same bytes whatever headers come with it, and Streams and Connect pass on old ones.
        ByteBuffer schemaHeader = part == Part.KEY && !showsSchemaId ? NOTHING : schemaHeader(topic, headers);
        ByteBuffer prefix = NOTHING;
        if (showsSchemaId && !schemaHeader.hasRemaining()) {
            int length = Envelope.schemaPrefixIn(plaintext);
            if (length == 0) {
                throw failure(
                        topic,
                        showing + " is set, but the delegate wrote no schema's id. Set " + Setting.DELEGATE
                                + " to one that works with the schema registry",
                        null);
            }
            prefix = plaintext.slice(0, length);
            plaintext.position(length);
        }
        ByteBuffer compressed = plaintext.remaining() <= largestCompressed ? Zlib.compress(plaintext) : null;
        try {
            return encryptor.encrypt(new Encryptor.Content(
                    prefix, schemaHeader, compressed == null ? plaintext : compressed, compressed != null));
        } catch (GeneralSecurityException e) {
            throw failure(topic, String.valueOf(e.getMessage()), e);
        }
    }

    private ByteBuffer schemaHeader(String topic, @Nullable Headers headers) {
        Header header = headers == null ? null : headers.lastHeader(part.schemaHeader());
        if (header == null || header.value() == null) {
            return NOTHING;
        }
        if (header.value().length > Envelope.LONGEST_SCHEMA_HEADER) {
            throw failure(topic, "its header " + part.schemaHeader() + " is too long for a schema's id", null);
        }
        return ByteBuffer.wrap(header.value());
    }

    private SerializationException failure(String topic, String why, @Nullable Exception cause) {
        return new SerializationException(
                "Cannot encrypt a " + part.label() + " for topic " + topic + ": " + why + ".", cause);
    }
}
