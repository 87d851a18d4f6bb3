package io.corvid.serde.encrypted;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** SHA-256 and what is built on it, which every JDK has. */
final class Hashes {
    static final int BYTES = 32;

    private static final String HMAC = "HmacSHA256";

    private Hashes() {}

    static byte[] sha256(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static Mac hmac(byte[] key) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(new SecretKeySpec(key, HMAC));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The first 32 bytes of RFC 5869's HKDF, which the JDK has only from version 25. */
    static byte[] hkdf(byte[] material, byte[] salt, String info) {
        Mac expansion = hmac(hmac(salt).doFinal(material));
        expansion.update(info.getBytes(US_ASCII));
        return expansion.doFinal(new byte[] {1});
    }

    /** With no salt. */
    static byte[] hkdf(byte[] material, String info) {
        return hkdf(material, new byte[BYTES], info);
    }
}
