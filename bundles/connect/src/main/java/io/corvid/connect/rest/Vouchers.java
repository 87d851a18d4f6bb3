package io.corvid.connect.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import org.apache.kafka.connect.runtime.SessionKey;
import org.jspecify.annotations.Nullable;

/**
 * Lets a worker tell another who its caller is, since neither a certificate nor a Kerberos token can be passed on. A
 * voucher is signed with the key that the group's workers share through their config topic, and holds for one request,
 * to one worker, once. It is thread-safe.
 */
public final class Vouchers {
    static final String HEADER = "X-Corvid-Caller";

    private static final String FORMAT = "1";
    private static final String ALGORITHM = "HmacSHA256";
    private static final int FIELDS = 6;
    private static final Duration SKEW = Duration.ofMinutes(5);

    /** What a voucher is for. The target is the path and the query, as they are sent. */
    @SuppressWarnings("ArrayRecordComponent")
    record Request(String method, String target, byte[] body) {}

    private final Clock clock;
    private final Map<String, Long> spent = new HashMap<>();
    private String self = "";
    private Supplier<@Nullable SessionKey> source = () -> null;
    private List<SecretKey> keys = List.of();

    public Vouchers(Clock clock) {
        this.clock = clock;
    }

    public static String workerId(URI url) {
        return url.getHost() + ":" + url.getPort();
    }

    /** Until this, nothing is signed or believed. */
    public synchronized void follow(URI advertised, Supplier<@Nullable SessionKey> sessionKey) {
        self = workerId(advertised);
        source = sessionKey;
    }

    /** The group's key, and the one before it, which a worker may still have used. Call it between rotations. */
    public synchronized List<SecretKey> keys() {
        SessionKey current = source.get();
        if (current != null && !keys.contains(current.key())) {
            keys = keys.isEmpty() ? List.of(current.key()) : List.of(current.key(), keys.get(0));
        }
        return keys;
    }

    /** Nothing while the group has no key yet. */
    Optional<String> issue(Caller caller, URI worker, Request request) {
        String claim = String.join(
                ".",
                FORMAT,
                encode(caller.principal().getBytes(UTF_8)),
                encode(caller.address().getAddress()),
                Long.toString(clock.millis()),
                UUID.randomUUID().toString());
        return keys().stream()
                .findFirst()
                .map(key -> claim + "." + encode(seal(key, claim, workerId(worker), request)));
    }

    synchronized Optional<Caller> redeem(String voucher, Request request) {
        String[] fields = voucher.split("\\.", -1);
        if (fields.length != FIELDS || !fields[0].equals(FORMAT)) {
            return Optional.empty();
        }
        String claim = voucher.substring(0, voucher.lastIndexOf('.'));
        try {
            byte[] seal = decode(fields[5]);
            long issued = Long.parseLong(fields[3]);
            spent.values().removeIf(time -> !isFresh(time));
            boolean valid =
                    keys().stream().anyMatch(key -> MessageDigest.isEqual(seal, seal(key, claim, self, request)))
                            && isFresh(issued)
                            && spent.putIfAbsent(fields[4], issued) == null;
            return valid
                    ? Optional.of(new Caller(
                            new String(decode(fields[1]), UTF_8), InetAddress.getByAddress(decode(fields[2]))))
                    : Optional.empty();
        } catch (IllegalArgumentException | UnknownHostException malformed) {
            return Optional.empty();
        }
    }

    private boolean isFresh(long issued) {
        return Math.abs(clock.millis() - issued) <= SKEW.toMillis();
    }

    /** No part but the last can hold a line's end, and Connect's own signatures are of JSON, which starts otherwise. */
    private static byte[] seal(SecretKey key, String claim, String worker, Request request) {
        String head = String.join("\n", HEADER, claim, worker, request.method(), request.target(), "");
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            mac.update(head.getBytes(UTF_8));
            return mac.doFinal(request.body());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java has " + ALGORITHM, e);
        }
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static byte[] decode(String text) {
        return Base64.getUrlDecoder().decode(text);
    }
}
