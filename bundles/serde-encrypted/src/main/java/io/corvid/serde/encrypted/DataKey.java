package io.corvid.serde.encrypted;

import io.corvid.serde.encrypted.internal.Envelope;
import java.nio.ByteBuffer;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;

/** The key that encrypts records, with the key block from which a reader makes it again. */
final class DataKey {
    private final SecretKey key;
    private final byte[] block;
    private final int checksum;

    DataKey(SecretKey key, byte[] block) {
        this.key = key;
        this.block = block;
        checksum = Envelope.checksumOf(ByteBuffer.wrap(block));
    }

    /** The whole block goes into the key, and so is authenticated without being hashed for each record. */
    static DataKey derive(byte[] root, byte[] block) {
        return new DataKey(new SecretKeySpec(Hashes.hkdf(root, Hashes.sha256(block), "corvid data key"), "AES"), block);
    }

    SecretKey key() {
        return key;
    }

    /** Not to be changed. */
    byte[] block() {
        return block;
    }

    int checksum() {
        return checksum;
    }
}
