package io.corvid.serde.encrypted;

import io.corvid.serde.encrypted.internal.Envelope;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;

/**
 * Gives equal record keys equal bytes, in every process and for ever, as partitioning and compaction need. The salt is
 * fixed, and the nonce is a MAC of all that is encrypted or authenticated, so it repeats only with the whole envelope.
 */
final class KeyEncryptor implements Encryptor {
    private final Gcm gcm = new Gcm();
    private final DataKey key;
    private final byte[] nonceKey;

    KeyEncryptor(Secret secret) {
        key = secret.dataKey(new byte[Secret.SALT_BYTES]);
        nonceKey = secret.nonceKey();
    }

    @Override
    public byte[] encrypt(Content content) throws GeneralSecurityException {
        Envelope envelope = content.envelope(key);
        byte[] out = content.begin(envelope, key);
        Mac mac = Hashes.hmac(nonceKey);
        mac.update(out, 0, envelope.keysAt());
        mac.update(content.plaintext().duplicate());
        System.arraycopy(mac.doFinal(), 0, out, envelope.nonceAt(), Envelope.NONCE_BYTES);
        gcm.encryptRepeatably(key.key(), envelope, out, content.plaintext());
        return out;
    }
}
