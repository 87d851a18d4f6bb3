package io.corvid.audit;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.api.audit.AuditEvent;
import io.corvid.api.audit.AuditProvider;
import io.corvid.api.audit.RetryLaterException;
import io.corvid.audit.journal.AuditDirectory;
import io.corvid.audit.journal.Bookmarks;
import io.corvid.audit.journal.JournalReader;
import io.corvid.audit.journal.StoredEvent;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Feeds one provider from its cursor, on a thread of its own, so that it can hold up nobody else. */
final class Delivery {
    private static final Logger LOG = LoggerFactory.getLogger(Delivery.class);
    private static final int MOST_EVENTS = 500;
    private static final int MOST_CHARACTERS = 512 << 10;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);
    private static final Duration LONGEST_ASKED_PAUSE = Duration.ofHours(1);
    private static final Duration SLOW_CALL = Duration.ofSeconds(5);
    private static final Duration STOP_GRACE = Duration.ofSeconds(1);

    /** The events up to {@code last} that the provider's filter lets through. */
    private record Batch(List<AuditEvent> events, long last) {}

    private final String name;
    private final AuditProvider provider;
    private final AuditDirectory directory;
    private final Progress progress;
    private final Predicate<AuditEvent> filter;
    private final Thread thread;
    private final Semaphore nudges = new Semaphore(0);
    private volatile @Nullable Instant storingSince;
    private volatile boolean stopped;
    private long cursor;

    Delivery(
            String name,
            AuditProvider provider,
            AuditDirectory directory,
            Progress progress,
            Predicate<AuditEvent> filter) {
        this.name = name;
        this.provider = provider;
        this.directory = directory;
        this.progress = progress;
        this.filter = filter;
        thread = new Thread(null, this::run, "corvid-audit-" + name, 0, false);
        thread.setContextClassLoader(provider.getClass().getClassLoader());
        thread.setDaemon(true);
    }

    void start(String bundle) {
        cursor = progress.enrol(name, bundle);
        thread.start();
    }

    /** Lets a call in progress end, which saves offering its batch again, but does not wait for one that hangs. */
    void stop() throws InterruptedException {
        stopped = true;
        if (storingSince != null) {
            thread.join(STOP_GRACE.toMillis());
        }
        thread.interrupt();
        thread.join(STOP_GRACE.toMillis());
    }

    /** Cuts short a pause after a failure, unless the destination asked for it. */
    void nudge() {
        nudges.release();
    }

    boolean serves(AuditProvider candidate) {
        return provider == candidate;
    }

    Optional<String> hang() {
        return Optional.ofNullable(storingSince)
                .map(since -> Duration.between(since, Instant.now()))
                .filter(taken -> taken.compareTo(SLOW_CALL) > 0)
                .map(taken -> "its last call has not returned for " + taken.toSeconds() + " s");
    }

    private void run() {
        try {
            while (!stopped) {
                try (JournalReader journal = new JournalReader(directory, cursor + 1)) {
                    follow(journal);
                } catch (IOException e) {
                    progress.troubled(name, "the journal cannot be read: " + e);
                    Thread.sleep(LONGEST_PAUSE.toMillis() / 10);
                }
            }
        } catch (InterruptedException e) {
            LOG.debug("The delivery to {} has stopped", name);
        }
    }

    private void follow(JournalReader journal) throws IOException, InterruptedException {
        long had = cursor;
        while (!stopped) {
            Batch batch = read(journal, had, progress.awaitAfter(cursor));
            if (!store(batch.events())) {
                return;
            }
            cursor = batch.last();
            progress.delivered(name, cursor);
        }
    }

    /** Goes no further than {@code written}, since what follows may not be on disk yet. */
    private Batch read(JournalReader journal, long had, long written) throws IOException {
        List<AuditEvent> events = new ArrayList<>();
        long last = cursor;
        journal.refresh();
        for (int characters = 0; last < written && events.size() < MOST_EVENTS && characters < MOST_CHARACTERS; ) {
            JournalReader.Line line = journal.next();
            StoredEvent stored = line == null ? null : line.event();
            if (line == null) {
                last = written;
            } else if (stored == null) {
                LOG.warn("{} is damaged, and is not offered to {}", line.place(), name);
                new Bookmarks(directory).setAside(line);
            } else if (stored.sequence() > had) {
                last = Math.max(last, Math.min(stored.sequence(), written));
                if (filter.test(stored.event())) {
                    events.add(stored.event());
                    characters += stored.event().toJson().length();
                }
            }
        }
        return new Batch(List.copyOf(events), last);
    }

    /** Offers the events until the provider has them; false if it was stopped first. */
    private boolean store(List<AuditEvent> events) throws InterruptedException {
        Duration pause = FIRST_PAUSE;
        while (!events.isEmpty()) {
            Throwable failure = attempt(events);
            if (failure == null || stopped) {
                return failure == null;
            }
            report(failure);
            if (failure instanceof RetryLaterException later) {
                Thread.sleep(Math.max(
                        0,
                        Collections.min(List.of(later.pause(), LONGEST_ASKED_PAUSE))
                                .toMillis()));
            }
            if (!nudges.tryAcquire(pause.toMillis(), MILLISECONDS)) {
                pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
            }
        }
        return true;
    }

    private @Nullable Throwable attempt(List<AuditEvent> events) {
        storingSince = Instant.now();
        try {
            provider.store(events);
            return null;
        } catch (Exception | Error e) {
            return e;
        } finally {
            storingSince = null;
            // A provider's own interrupt must not end its delivery.
            if (Thread.interrupted() && stopped) {
                thread.interrupt();
            }
        }
    }

    private void report(Throwable failure) {
        String why = failure instanceof IOException && failure.getMessage() != null
                ? failure.getMessage()
                : failure.toString();
        if (progress.trouble(name).isEmpty()) {
            LOG.warn("The audit provider {} failed, and is offered its events again: {}", name, why);
        }
        progress.troubled(name, why);
    }
}
