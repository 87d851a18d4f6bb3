package io.corvid.serde.encrypted;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.text.Normalizer;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.apache.kafka.common.config.ConfigException;

/**
 * A shared secret, stretched once against guessing. The stretching takes no salt from a record, or every forged salt
 * would cost a reader that time again. A record's salt enters the quick derivation of its data key.
 */
final class Secret {
    static final int SALT_BYTES = 16;

    private static final int SHORTEST = 16;
    private static final int ROUNDS = 210_000;

    /** By digest. Streams and Connect configure a serde for each task. */
    private static final Recent<ByteBuffer, Secret> STRETCHED = new Recent<>(64);

    private final byte[] root;
    private final KeyId id;

    private Secret(byte[] root) {
        this.root = root;
        id = KeyId.startOf(Hashes.hkdf(root, "corvid key id"));
    }

    /** Space around the text, and how its accents are composed, do not count. */
    static Secret of(String setting, String typed) {
        String text = Normalizer.normalize(typed.trim(), Normalizer.Form.NFC);
        if (text.codePointCount(0, text.length()) < SHORTEST) {
            throw new ConfigException(setting + " is too short: a secret has at least " + SHORTEST
                    + " characters. Make one with 'openssl rand -base64 32'.");
        }
        ByteBuffer digest = ByteBuffer.wrap(Hashes.sha256(text.getBytes(UTF_8)));
        Secret secret = STRETCHED.get(digest);
        if (secret == null) {
            secret = new Secret(stretch(text));
            STRETCHED.put(digest, secret);
        }
        return secret;
    }

    private static byte[] stretch(String text) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512")
                    .generateSecret(new PBEKeySpec(
                            text.toCharArray(),
                            "corvid secret v1".getBytes(US_ASCII),
                            ROUNDS,
                            Hashes.BYTES * Byte.SIZE))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    KeyId id() {
        return id;
    }

    DataKey dataKey(byte[] salt) {
        return DataKey.derive(root, new KeyBlock.Salted(id, ByteBuffer.wrap(salt)).bytes());
    }

    DataKey dataKeyOf(byte[] keyBlock) {
        return DataKey.derive(root, keyBlock);
    }

    byte[] nonceKey() {
        return Hashes.hkdf(root, "corvid nonce key");
    }
}
