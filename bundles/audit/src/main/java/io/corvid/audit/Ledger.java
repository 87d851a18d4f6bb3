package io.corvid.audit;

import io.corvid.api.audit.Act;
import io.corvid.audit.journal.AuditDirectory;
import io.corvid.audit.journal.Bookmarks;
import io.corvid.audit.journal.Intents;
import io.corvid.audit.journal.Journal;
import io.corvid.credentials.event.EventType;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The journal's files as one: it stamps acts, makes room, and keeps the head. One thread at a time may use it. */
final class Ledger implements Closeable {
    private static final int LARGEST_ACT = 512 << 10;
    private static final int LONGEST_TEXT = 32 << 10;

    private final Bookmarks bookmarks;
    private final Journal journal;
    private final Intents intents;
    private final Progress progress;
    private final Supplier<AuditSettings> settings;
    private final Supplier<Optional<String>> cluster;
    private final @Nullable Object node;
    private Bookmarks.Head saved;

    /** {@code cluster} knows the id only while the engine runs. */
    Ledger(
            AuditDirectory directory,
            Progress progress,
            Supplier<AuditSettings> settings,
            Supplier<Optional<String>> cluster,
            @Nullable Object node)
            throws IOException {
        directory.create();
        bookmarks = new Bookmarks(directory);
        saved = bookmarks.head();
        journal = new Journal(directory, saved.link());
        intents = new Intents(directory);
        this.progress = progress;
        this.settings = settings;
        this.cluster = cluster;
        this.node = node;
        progress.load();
        announce();
    }

    Room room() {
        return new Room(settings.get(), journal.sealed(), journal.activeBytes(), progress.deliveredToAll());
    }

    List<Intents.Intent> open() {
        return intents.open();
    }

    void begin(Map<String, List<Act>> actsByRequest, Instant now) throws IOException {
        intents.begin(actsByRequest.entrySet().stream()
                .map(request -> new Intents.Intent(
                        request.getKey(), now, journal.head().sequence(), stamped(request.getValue())))
                .toList());
    }

    /** Returns when the acts are on disk. */
    void write(List<Act> acts, Instant now) throws IOException {
        if (!acts.isEmpty()) {
            journal.append(stamped(acts), settings.get().systemId(), now);
            announce();
        }
    }

    /** Call once their outcomes are written. */
    void end(Collection<String> requests) throws IOException {
        if (!requests.isEmpty()) {
            intents.end(requests);
        }
    }

    private List<Act> stamped(List<Act> acts) {
        String id = clusterId();
        return acts.stream()
                .map(act -> act.data().get("cluster") == null ? act.with("cluster", id) : act)
                .map(act -> act.with("node", node))
                .toList();
    }

    private @Nullable String clusterId() {
        return cluster.get().orElse(saved.cluster());
    }

    /** An act as large as it may be, marked as one of a request's. */
    static Act ofRequest(String id, Act act) {
        return Acts.within(LARGEST_ACT, LONGEST_TEXT, act).with(Intents.REQUEST, id);
    }

    /** The record of a trim is what tells it from a removal, so it comes first. */
    void tidy(Instant now) throws IOException {
        if (room().endsSegment(journal.activeSince(), now)) {
            journal.roll();
        }
        OptionalLong through = room().trimThrough(now);
        if (through.isPresent()) {
            write(
                    List.of(Acts.own(EventType.AUDIT_TRIM, "journal")
                            .with(Journal.TRIMMED_THROUGH, through.getAsLong())),
                    now);
            journal.deleteThrough(through.getAsLong());
            announce();
        }
        Bookmarks.Head head = new Bookmarks.Head(journal.head(), clusterId());
        if (!head.equals(saved)) {
            bookmarks.save(head);
            saved = head;
        }
    }

    private void announce() {
        progress.journalHolds(journal.oldest(), journal.head().sequence());
    }

    @Override
    public void close() throws IOException {
        try (journal) {
            intents.close();
        }
    }
}
