package io.corvid.serde.encrypted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.corvid.serde.encrypted.DecryptionException.Reason;
import io.corvid.serde.encrypted.internal.Envelope;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;

/** Keys and settings for the tests. There are few secrets, since each takes its time to stretch. */
final class Samples {
    static final String SECRET = "the tests' s\u00e9cret, of 2026";
    static final String OTHER_SECRET = "another secret, of the next year";
    static final byte[] TEXT = "IBAN DE02 1203 0000 0000 2020 51".getBytes(UTF_8);
    static final byte[] WITH_ID = {0, 0, 0, 0, 7, 'd', 'a', 't', 'a'};
    static final Path FILES = Path.of("src/test/resources");

    private Samples() {}

    /** Names, without the common prefix, and values by turns. */
    static Map<String, Object> settings(Object... pairs) {
        return with(Map.of(), pairs);
    }

    static Map<String, Object> with(Map<String, Object> settings, Object... pairs) {
        Map<String, Object> all = new HashMap<>(settings);
        for (int i = 0; i < pairs.length; i += 2) {
            all.put(Setting.PREFIX + pairs[i], pairs[i + 1]);
        }
        return all;
    }

    /** To write and to read: "secret", or the name of a key pair. */
    static Map<String, Object> of(String kind, Object... more) {
        return kind.equals("secret")
                ? with(settings("secret", SECRET), more)
                : with(with(truststore(pem(kind)), "keystore.location", pem(kind), "keystore.type", "PEM"), more);
    }

    static Map<String, Object> truststore(Path file) {
        return settings("truststore.location", file, "truststore.type", "PEM");
    }

    static Path pem(String name) {
        return FILES.resolve("keys/" + name + ".pem");
    }

    static Path writeCertificates(Path file, String... names) throws IOException {
        StringBuilder all = new StringBuilder();
        for (String name : names) {
            String pem = Files.readString(pem(name));
            all.append(pem.substring(pem.indexOf("-----BEGIN CERTIFICATE")));
        }
        return Files.writeString(file, all);
    }

    static <T> Serializer<T> writer(Map<String, ?> settings) {
        Serializer<T> writer = new EncryptedSerializer<>();
        writer.configure(settings, false);
        return writer;
    }

    static <T> Deserializer<T> reader(Map<String, ?> settings) {
        Deserializer<T> reader = new EncryptedDeserializer<>();
        reader.configure(settings, false);
        return reader;
    }

    static byte[] encrypt(Map<String, ?> settings, byte[] plaintext) {
        return writer(settings).serialize("orders", plaintext);
    }

    /** From a topic of another name, as after mirroring. */
    static byte[] decrypt(Map<String, ?> settings, byte[] envelope) {
        return Samples.<byte[]>reader(settings).deserialize("primary.orders", envelope);
    }

    static DecryptionException failure(Deserializer<?> reader, byte[] bytes) {
        return Objects.requireNonNull(
                catchThrowableOfType(DecryptionException.class, () -> reader.deserialize("orders", bytes)),
                "It gave data");
    }

    static Reason reason(Deserializer<?> reader, byte[] bytes) {
        return failure(reader, bytes).reason();
    }

    static Envelope layout(byte[] envelope) {
        return (Envelope) Envelope.read(ByteBuffer.wrap(envelope));
    }

    static byte[] keyBlock(byte[] envelope) {
        return Arrays.copyOfRange(
                envelope, layout(envelope).keysAt(), layout(envelope).nonceAt());
    }
}
