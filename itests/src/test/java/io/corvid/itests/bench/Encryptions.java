package io.corvid.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Encryption;
import io.corvid.serde.encrypted.EncryptedSerde;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serde;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One record, through our serdes as Kafka's clients call them, and through the JDK's cipher at its cheapest. */
public class Encryptions {
    static final int SIZE = 1024;

    private static final byte[] VALUE = new byte[SIZE];

    static {
        new Random(1).nextBytes(VALUE);
    }

    /** With default settings, so it pays for a new data key after each million records. */
    @State(Scope.Thread)
    public static class Ours {
        @Param("secret")
        public String kind;

        private final Serde<byte[]> serde = new EncryptedSerde<>();
        private final Headers headers = new RecordHeaders();
        private ByteBuffer envelope;

        /** Returns the bytes that are added to a record. */
        static int added(String kind) {
            Ours ours = new Ours();
            ours.kind = kind;
            ours.configure();
            return ours.envelope.remaining() - SIZE;
        }

        @Setup
        public void configure() {
            serde.configure(Encryption.settings(kind), false);
            envelope = ByteBuffer.wrap(encrypt());
            assertThat(decrypt()).isEqualTo(VALUE);
        }

        byte[] encrypt() {
            return serde.serializer().serialize("orders", headers, VALUE);
        }

        byte[] decrypt() {
            return serde.deserializer().deserialize("orders", headers, envelope);
        }
    }

    /** One cipher and one key, a counter for a nonce, and no associated data. */
    @State(Scope.Thread)
    public static class Bare {
        private final ByteBuffer nonce = ByteBuffer.allocate(12);
        private Cipher cipher;
        private SecretKey key;
        private byte[] ciphertext;

        @Setup
        public void configure() throws GeneralSecurityException {
            KeyGenerator generator = KeyGenerator.getInstance("AES");
            generator.init(256);
            key = generator.generateKey();
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
            ciphertext = encrypt();
            assertThat(decrypt()).isEqualTo(VALUE);
        }

        byte[] encrypt() throws GeneralSecurityException {
            nonce.putLong(4, nonce.getLong(4) + 1);
            cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, nonce.array()));
            return cipher.doFinal(VALUE);
        }

        byte[] decrypt() throws GeneralSecurityException {
            cipher.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(128, nonce.array()));
            return cipher.doFinal(ciphertext);
        }
    }

    @Benchmark
    public byte[] encrypt(Ours ours) {
        return ours.encrypt();
    }

    @Benchmark
    public byte[] decrypt(Ours ours) {
        return ours.decrypt();
    }

    @Benchmark
    public byte[] encryptBare(Bare bare) throws GeneralSecurityException {
        return bare.encrypt();
    }

    @Benchmark
    public byte[] decryptBare(Bare bare) throws GeneralSecurityException {
        return bare.decrypt();
    }
}
