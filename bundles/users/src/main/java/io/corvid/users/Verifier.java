package io.corvid.users;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Checks passwords on at most one core, so that strangers cannot take the broker's CPU. One that has matched is
 * recognised at once from then on, also while they keep that core busy. It is thread-safe.
 */
final class Verifier {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private final Lock hashing = new ReentrantLock(true);
    private final byte[] pepper = new byte[32];

    /** For each user, a quick digest of their stored hash and of the password that matched it. */
    private final Map<String, byte[]> matched = new ConcurrentHashMap<>();

    Verifier() {
        new SecureRandom().nextBytes(pepper);
    }

    boolean matches(String user, @Nullable String stored, String password) throws IOException {
        byte[] digest = digest(stored + "\n" + password);
        if (MessageDigest.isEqual(matched.get(user), digest)) {
            return true;
        }
        try {
            if (!hashing.tryLock(LONGEST_WAIT.toSeconds(), SECONDS)) {
                throw new IOException("too many passwords wait to be checked");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
        try {
            // A browser sends its first requests together.
            boolean right = MessageDigest.isEqual(matched.get(user), digest)
                    || PasswordHash.matches(requireNonNullElse(stored, PasswordHash.NOBODYS), password);
            if (right) {
                matched.put(user, digest);
            }
            return right;
        } finally {
            hashing.unlock();
        }
    }

    private byte[] digest(String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(pepper, "HmacSHA256"));
            return mac.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java has HMAC", e);
        }
    }
}
