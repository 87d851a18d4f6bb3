package io.corvid.users;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/**
 * A password as it is stored: {@code 1 ITERATIONS SALT HASH}, in base 64. The 1 is the version of this format, and
 * stands for PBKDF2 with HMAC-SHA-256.
 */
final class PasswordHash {
    /** As OWASP's Password Storage Cheat Sheet advises. */
    private static final int ITERATIONS = 600_000;

    private static final int SALT_BYTES = 16;
    private static final int HASH_BITS = 256;
    private static final Pattern FORM = Pattern.compile("1 ([1-9]\\d{0,6}) ([A-Za-z0-9+/]{22}==) ([A-Za-z0-9+/]{43}=)");
    private static final SecureRandom RANDOM = new SecureRandom();

    /** It takes as long to check as any other, so that time does not tell which users exist. */
    static final String NOBODYS = format(new byte[SALT_BYTES], new byte[HASH_BITS / Byte.SIZE]);

    private PasswordHash() {}

    static String of(String password) {
        byte[] salt = new byte[SALT_BYTES];
        RANDOM.nextBytes(salt);
        return format(salt, derive(password, salt, ITERATIONS));
    }

    /** Nothing matches what is in another format. */
    static boolean matches(String stored, String password) {
        Matcher parts = FORM.matcher(stored);
        return parts.matches()
                && MessageDigest.isEqual(
                        Base64.getDecoder().decode(parts.group(3)),
                        derive(password, Base64.getDecoder().decode(parts.group(2)), Integer.parseInt(parts.group(1))));
    }

    private static String format(byte[] salt, byte[] hash) {
        return "1 " + ITERATIONS + " " + Base64.getEncoder().encodeToString(salt) + " "
                + Base64.getEncoder().encodeToString(hash);
    }

    private static byte[] derive(String password, byte[] salt, int iterations) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt, iterations, HASH_BITS))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java has PBKDF2", e);
        }
    }
}
