package io.corvid.audit.journal;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A place in the hash chain: an event's number and its hash. */
public record Link(long sequence, String hash) {
    static final int HASH_LENGTH = 64;

    /** What the first event follows. */
    static final Link ORIGIN = new Link(0, "0".repeat(HASH_LENGTH));

    static String hashOf(byte[] bytes, int from) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            sha.update(bytes, from, bytes.length - from);
            return HexFormat.of().formatHex(sha.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
