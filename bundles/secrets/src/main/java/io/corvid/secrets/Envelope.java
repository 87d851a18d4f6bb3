package io.corvid.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;

/**
 * An encrypted secret as text: {@code v1.KEYID.DATA}. The data, in base 64 for URLs with no padding, is a random nonce
 * of 12 bytes and then AES-256-GCM of the secret's UTF-8 with a tag of 16 bytes, which also covers {@code v1.KEYID}.
 */
public final class Envelope {
    static final Pattern FORM = Pattern.compile("(v1\\.([0-9a-f]{8}))\\.([A-Za-z0-9_-]{38,})");

    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final String DAMAGED =
            "it is damaged. Copy the whole placeholder again, or make a new one with 'corvid secret encrypt'";

    private Envelope() {}

    public static String seal(String secret, MasterKeys keys) {
        String header = "v1." + keys.current().id();
        byte[] nonce = MasterKeys.random(NONCE_BYTES);
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, keys.current().key(), nonce, header)
                    .doFinal(secret.getBytes(UTF_8));
            return header + "."
                    + encode(ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                            .put(nonce)
                            .put(sealed)
                            .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java has AES-GCM", e);
        }
    }

    /** The exception's message is for the user. */
    public static String open(String envelope, MasterKeys keys) throws IOException {
        Matcher parts = FORM.matcher(envelope.strip());
        if (!parts.matches()) {
            throw new IOException(envelope.matches("(?s)v[2-9]\\..*") ? "it was made by a later release" : DAMAGED);
        }
        MasterKeys.Entry master = keys.find(parts.group(2))
                .orElseThrow(() -> new IOException("it was encrypted with the master key " + parts.group(2)
                        + ", which the master key file lacks. Use the file that it was made "
                        + "with, or encrypt the secret again"));
        try {
            byte[] data = Base64.getUrlDecoder().decode(parts.group(3));
            // The last character has spare bits, which the decoder ignores.
            if (!encode(data).equals(parts.group(3))) {
                throw new IOException(DAMAGED);
            }
            Cipher cipher = cipher(Cipher.DECRYPT_MODE, master.key(), Arrays.copyOf(data, NONCE_BYTES), parts.group(1));
            return new String(cipher.doFinal(data, NONCE_BYTES, data.length - NONCE_BYTES), UTF_8);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException(DAMAGED, e);
        }
    }

    /** Enough to find it by. What is no envelope may be a password that was pasted in its place. */
    public static String abbreviate(String envelope) {
        return envelope.matches("v1\\.[0-9a-f]{8}\\..{4,}") ? envelope.substring(0, 16) + "..." : "...";
    }

    private static Cipher cipher(int mode, SecretKey key, byte[] nonce, String header) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
        cipher.updateAAD(header.getBytes(UTF_8));
        return cipher;
    }

    private static String encode(byte[] data) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(data);
    }
}
