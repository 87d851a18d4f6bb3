package io.corvid.audit;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corvid.audit.journal.Bookmarks;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How far the journal and each provider have come. The recorder and the deliveries meet here. It is thread-safe. */
final class Progress {
    private static final Logger LOG = LoggerFactory.getLogger(Progress.class);

    private final Bookmarks bookmarks;
    private final Map<String, Bookmarks.Cursor> cursors = new TreeMap<>();
    private final Map<String, String> troubles = new HashMap<>();
    private long oldest = 1;
    private long written;

    Progress(Bookmarks bookmarks) {
        this.bookmarks = bookmarks;
    }

    synchronized void load() throws IOException {
        cursors.putAll(bookmarks.cursors());
    }

    /** These events are on disk. */
    synchronized void journalHolds(long first, long last) {
        if (written == 0) {
            // A journal that was lost starts again at one.
            cursors.replaceAll(
                    (name, cursor) -> cursor.sequence() > last ? new Bookmarks.Cursor(cursor.bundle(), 0) : cursor);
        }
        oldest = first;
        written = last;
        notifyAll();
    }

    /** Returns the last event on disk, once that is after this one. */
    synchronized long awaitAfter(long sequence) throws InterruptedException {
        while (written <= sequence) {
            wait();
        }
        return written;
    }

    /** Returns the last event that the provider has. A new one starts at the oldest event kept. */
    synchronized long enrol(String provider, String bundle) {
        Bookmarks.Cursor known = cursors.get(provider);
        long sequence = known == null ? 0 : known.sequence();
        save(provider, new Bookmarks.Cursor(bundle, sequence));
        return sequence;
    }

    synchronized void delivered(String provider, long sequence) {
        Bookmarks.Cursor cursor = cursors.get(provider);
        if (cursor != null) {
            save(provider, new Bookmarks.Cursor(cursor.bundle(), sequence));
            troubles.remove(provider);
            notifyAll();
        }
    }

    private void save(String provider, Bookmarks.Cursor cursor) {
        cursors.put(provider, cursor);
        try {
            bookmarks.save(provider, cursor);
        } catch (IOException e) {
            LOG.debug("The cursor of {} was not stored, so a restart will offer events again", provider, e);
        }
    }

    synchronized void troubled(String provider, String why) {
        troubles.put(provider, why);
        notifyAll();
    }

    /** Returns what each provider of another bundle had not got. */
    synchronized Map<String, Long> releaseAllBut(Set<String> bundles) {
        Map<String, Long> released = new TreeMap<>();
        // A cursor that a power cut emptied has forgotten its bundle, and is made anew if that is still there.
        Map.copyOf(cursors).forEach((provider, cursor) -> {
            if (!bundles.contains(cursor.bundle())) {
                released.put(provider, backlog(provider));
                cursors.remove(provider);
                troubles.remove(provider);
                try {
                    bookmarks.delete(provider);
                } catch (IOException e) {
                    LOG.warn("Cannot delete the cursor of {}: {}", provider, e.toString());
                }
            }
        });
        return released;
    }

    /** The last event that every provider has. */
    synchronized long deliveredToAll() {
        return cursors.values().stream()
                .mapToLong(Bookmarks.Cursor::sequence)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    synchronized Set<String> providers() {
        return Set.copyOf(cursors.keySet());
    }

    synchronized long backlog(String provider) {
        Bookmarks.Cursor cursor = cursors.get(provider);
        return cursor == null ? 0 : Math.max(0, written - Math.max(cursor.sequence(), oldest - 1));
    }

    synchronized Optional<String> trouble(String provider) {
        return Optional.ofNullable(troubles.get(provider));
    }

    /** Names the provider that is furthest behind, and why it is. */
    synchronized String bottleneck() {
        return cursors.keySet().stream()
                .filter(provider -> backlog(provider) > 0)
                .max(Comparator.comparingLong(this::backlog))
                .map(provider -> "The provider " + provider + " has not taken " + backlog(provider) + " events"
                        + trouble(provider).map(why -> ": " + why).orElse("") + ".")
                .orElse("");
    }

    /** Waits, at most this long, for the providers that are not failing. */
    synchronized void awaitDelivery(Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (deadline - System.nanoTime() > 0
                && cursors.keySet().stream()
                        .anyMatch(provider ->
                                backlog(provider) > 0 && trouble(provider).isEmpty())) {
            NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    /** Lets {@link #awaitDelivery} wait for one more try of each. */
    synchronized void forgetTroubles(Set<String> providers) {
        troubles.keySet().removeAll(providers);
    }
}
