package io.corvid.serde.encrypted;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;
import javax.crypto.spec.SecretKeySpec;

/** Wraps a data key's seed for one key pair: with RSA-OAEP, or with ephemeral ECDH and AES key wrap. */
final class SeedWrap {
    /** The JDK's name for OAEP with SHA-256 would mask with SHA-1. */
    private static final OAEPParameterSpec OAEP =
            new OAEPParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, PSource.PSpecified.DEFAULT);

    private static final int KEY_WRAP_BYTES = Hashes.BYTES + 8;

    private SeedWrap() {}

    static byte[] wrap(byte[] seed, PublicKey recipient) throws GeneralSecurityException {
        if (!(recipient instanceof ECPublicKey curved)) {
            return rsa(Cipher.ENCRYPT_MODE, recipient).doFinal(seed);
        }
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(curved.getParams());
        KeyPair ephemeral = generator.generateKeyPair();
        byte[] point = pointOf((ECPublicKey) ephemeral.getPublic());
        byte[] wrapped = keyWrap(Cipher.ENCRYPT_MODE, agree(ephemeral.getPrivate(), curved), point, curved)
                .doFinal(seed);
        return joined(point, wrapped);
    }

    static byte[] unwrap(byte[] wrapped, KeyPair own) throws GeneralSecurityException {
        if (!(own.getPublic() instanceof ECPublicKey curved)) {
            return rsa(Cipher.DECRYPT_MODE, own.getPrivate()).doFinal(wrapped);
        }
        if (wrapped.length != pointBytes(curved) + KEY_WRAP_BYTES) {
            throw new InvalidKeyException("It was not wrapped on this curve");
        }
        byte[] point = Arrays.copyOf(wrapped, pointBytes(curved));
        return keyWrap(Cipher.DECRYPT_MODE, agree(own.getPrivate(), keyAt(point, curved)), point, curved)
                .doFinal(wrapped, point.length, KEY_WRAP_BYTES);
    }

    private static Cipher rsa(int mode, Key key) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPPadding");
        cipher.init(mode, key, OAEP);
        return cipher;
    }

    /** The JDK refuses a point that is not on the curve. */
    private static byte[] agree(PrivateKey own, PublicKey other) throws GeneralSecurityException {
        KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
        agreement.init(own);
        agreement.doPhase(other, true);
        return agreement.generateSecret();
    }

    private static Cipher keyWrap(int mode, byte[] shared, byte[] ephemeralPoint, ECPublicKey recipient)
            throws GeneralSecurityException {
        byte[] key = Hashes.hkdf(shared, joined(ephemeralPoint, pointOf(recipient)), "corvid wrap key");
        Cipher cipher = Cipher.getInstance("AES/KW/NoPadding");
        cipher.init(mode, new SecretKeySpec(key, "AES"));
        return cipher;
    }

    /** A key's X.509 form names the curve, and ends with the uncompressed point. */
    private static byte[] pointOf(ECPublicKey key) {
        byte[] encoded = key.getEncoded();
        return Arrays.copyOfRange(encoded, encoded.length - pointBytes(key), encoded.length);
    }

    private static PublicKey keyAt(byte[] point, ECPublicKey onSameCurve) throws GeneralSecurityException {
        byte[] encoded = onSameCurve.getEncoded().clone();
        System.arraycopy(point, 0, encoded, encoded.length - point.length, point.length);
        return KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(encoded));
    }

    private static int pointBytes(ECPublicKey key) {
        return 1 + 2 * ((key.getParams().getCurve().getField().getFieldSize() + 7) / Byte.SIZE);
    }

    private static byte[] joined(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }
}
