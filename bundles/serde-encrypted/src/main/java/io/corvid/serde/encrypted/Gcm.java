package io.corvid.serde.encrypted;

import io.corvid.serde.encrypted.internal.Envelope;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicReferenceArray;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;

/**
 * AES-GCM over an envelope, for any number of threads. A cipher costs more to make than to use, so a few are kept. A
 * thread-local one would outlive its serializer with the key in it, and be made anew for each virtual thread.
 */
final class Gcm {
    private static final int TAG_BITS = Envelope.TAG_BYTES * Byte.SIZE;
    private static final int KEPT = 32;

    private final AtomicReferenceArray<Cipher> idle = new AtomicReferenceArray<>(KEPT);

    /** Fills in the ciphertext and the tag. All before them must be there. */
    void encrypt(SecretKey key, Envelope envelope, byte[] out, ByteBuffer plaintext) throws GeneralSecurityException {
        encrypt(take(), key, envelope, out, plaintext);
    }

    /** For a nonce that may be the last one again, which the JDK refuses unless it has seen another in between. */
    void encryptRepeatably(SecretKey key, Envelope envelope, byte[] out, ByteBuffer plaintext)
            throws GeneralSecurityException {
        Cipher cipher = take();
        cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(TAG_BITS, new byte[Envelope.NONCE_BYTES]));
        encrypt(cipher, key, envelope, out, plaintext);
    }

    private void encrypt(Cipher cipher, SecretKey key, Envelope envelope, byte[] out, ByteBuffer plaintext)
            throws GeneralSecurityException {
        begin(cipher, Cipher.ENCRYPT_MODE, key, envelope, out);
        cipher.doFinal(
                plaintext.array(),
                plaintext.arrayOffset() + plaintext.position(),
                plaintext.remaining(),
                out,
                envelope.ciphertextAt());
        idle.setRelease(slot(), cipher);
    }

    /** Returns the schema's prefix, if there is one, and behind it the plaintext. */
    byte[] decrypt(SecretKey key, Envelope envelope, byte[] in) throws GeneralSecurityException {
        int prefix = envelope.magicAt() - envelope.start();
        int length = envelope.end() - envelope.ciphertextAt();
        byte[] out = new byte[prefix + length - Envelope.TAG_BYTES];
        System.arraycopy(in, envelope.start(), out, 0, prefix);
        Cipher cipher = take();
        begin(cipher, Cipher.DECRYPT_MODE, key, envelope, in);
        cipher.doFinal(in, envelope.ciphertextAt(), length, out, prefix);
        idle.setRelease(slot(), cipher);
        return out;
    }

    private static void begin(Cipher cipher, int mode, SecretKey key, Envelope envelope, byte[] bytes)
            throws GeneralSecurityException {
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, bytes, envelope.nonceAt(), Envelope.NONCE_BYTES));
        if (envelope.hasAssociatedData()) {
            cipher.updateAAD(bytes, envelope.start(), envelope.keysAt() - envelope.start());
        }
    }

    private Cipher take() throws GeneralSecurityException {
        Cipher kept = idle.getAndSet(slot(), null);
        return kept == null ? Cipher.getInstance("AES/GCM/NoPadding") : kept;
    }

    private static int slot() {
        return System.identityHashCode(Thread.currentThread()) & (KEPT - 1);
    }
}
