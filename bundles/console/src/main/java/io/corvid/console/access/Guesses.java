package io.corvid.console.access;

import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Slows the guessing of passwords. After a few misses each further try must wait twice as long as the last. They are
 * counted for each address, and more strictly for each name from there, so that nobody can lock out a user elsewhere.
 * It is thread-safe.
 */
public final class Guesses {
    private static final int FREE_FOR_A_NAME = 5;
    private static final int FREE_FOR_AN_ADDRESS = 50;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);
    private static final Duration FORGOTTEN = Duration.ofMinutes(15);
    private static final int MOST_REMEMBERED = 100_000;
    private static final int IPV6_NETWORK_BYTES = 8;

    private record Key(String network, @Nullable Integer nameHash) {
        int free() {
            return nameHash == null ? FREE_FOR_AN_ADDRESS : FREE_FOR_A_NAME;
        }
    }

    private record Misses(int count, Instant last) {}

    private final InstantSource clock;
    private final Map<Key, Misses> misses = new LinkedHashMap<>();

    public Guesses(InstantSource clock) {
        this.clock = clock;
    }

    /**
     * Returns how long the caller must still wait, or zero if they may try. The try then counts as a miss until it has
     * {@link #succeeded}, so that many at once gain nothing.
     */
    public synchronized Duration begin(InetAddress client, String name) {
        Instant now = clock.instant();
        forget(now);
        List<Key> keys = List.of(new Key(networkOf(client), name.hashCode()), new Key(networkOf(client), null));
        Duration wait = keys.stream()
                .map(key -> waitOf(key, now))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        if (wait.isZero()) {
            for (Key key : keys) {
                Misses before = misses.remove(key);
                misses.put(key, new Misses(before == null ? 1 : before.count() + 1, now));
            }
        }
        return wait;
    }

    /** The address keeps its other misses, or a guesser would log in as themselves in between. */
    public synchronized void succeeded(InetAddress client, String name) {
        misses.remove(new Key(networkOf(client), name.hashCode()));
        takeBack(new Key(networkOf(client), null));
    }

    /** The password could not be checked, so the try has told them nothing. */
    public synchronized void withdraw(InetAddress client, String name) {
        takeBack(new Key(networkOf(client), name.hashCode()));
        takeBack(new Key(networkOf(client), null));
    }

    private void takeBack(Key key) {
        misses.computeIfPresent(key, (same, all) -> all.count() == 1 ? null : new Misses(all.count() - 1, all.last()));
    }

    private Duration waitOf(Key key, Instant now) {
        Misses known = misses.get(key);
        if (known == null || known.count() < key.free()) {
            return Duration.ZERO;
        }
        long seconds = Math.min(LONGEST_WAIT.toSeconds(), 1L << Math.min(Integer.SIZE, known.count() - key.free()));
        Duration left = Duration.between(now, known.last().plusSeconds(seconds));
        return left.isNegative() ? Duration.ZERO : left;
    }

    /** The oldest come first. */
    private void forget(Instant now) {
        Iterator<Misses> oldest = misses.values().iterator();
        while (oldest.hasNext()
                && (oldest.next().last().plus(FORGOTTEN).isBefore(now) || misses.size() > MOST_REMEMBERED)) {
            oldest.remove();
        }
    }

    /** One machine has a whole network of IPv6 addresses. */
    private static String networkOf(InetAddress client) {
        byte[] bytes = client.getAddress();
        return HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, IPV6_NETWORK_BYTES));
    }
}
