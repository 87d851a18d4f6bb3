package io.corvid.s3.archive.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.s3.archive.node.Shelves.Order;
import io.corvid.s3.archive.node.Shelves.Progress;
import io.corvid.s3.archive.node.Shelves.Stage;
import io.corvid.s3.archive.record.Definition;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Entries;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Semaphore;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Keeps this node running what the journal says. */
final class Overseer extends Runner {
    private static final Duration ROUND = Duration.ofSeconds(1);

    private final Site site;
    private final Map<String, ArchiveRunner> archives = new ConcurrentSkipListMap<>();
    private final Map<String, RestoreRunner> restores = new ConcurrentSkipListMap<>();
    private final Semaphore news = new Semaphore(0);
    private volatile Entries last = Entries.EMPTY;
    private volatile boolean stopping;
    private volatile Optional<String> trouble = Optional.empty();

    Overseer(Site site) {
        super("corvid-archives");
        this.site = site;
    }

    Site site() {
        return site;
    }

    /** The journal has been changed. */
    void wake() {
        news.release();
    }

    boolean isStopping() {
        return stopping;
    }

    @Override
    void run() throws InterruptedException {
        while (!stopping) {
            try {
                Entries entries = site.journal().read();
                followArchives(entries);
                followRestores(entries);
                last = entries;
                trouble = Optional.empty();
            } catch (IOException | RuntimeException e) {
                trouble = Optional.of(e.getMessage() + ".");
            }
            if (news.tryAcquire(ROUND.toMillis(), MILLISECONDS)) {
                news.drainPermits();
            }
        }
    }

    private void followArchives(Entries entries) {
        Map<String, Definition> wanted = new HashMap<>(entries.all(Shelves.ARCHIVE));
        wanted.keySet().removeAll(entries.all(Shelves.PAUSED).keySet());
        retire(
                archives,
                (name, runner) -> !runner.definition().equals(wanted.get(name))
                        || !entries.get(Shelves.RESTART, name).equals(last.get(Shelves.RESTART, name)));
        wanted.forEach((name, definition) -> {
            ArchiveRunner runner =
                    archives.computeIfAbsent(name, any -> started(new ArchiveRunner(site, name, definition)));
            if (!entries.get(Shelves.HURRY, name).equals(last.get(Shelves.HURRY, name))) {
                runner.hurry();
            }
        });
    }

    private void followRestores(Entries entries) throws IOException {
        Map<String, Order> own = new HashMap<>(entries.all(Shelves.ORDER));
        own.entrySet()
                .removeIf(each -> !each.getValue().node().equals(site.node())
                        || Shelves.progressOf(entries, each.getKey(), each.getValue())
                                        .stage()
                                != Stage.RUNNING);
        retire(restores, (name, runner) -> !runner.order().equals(own.get(name)));
        Changes changes = new Changes(entries);
        own.forEach((name, order) -> changes.put(
                Shelves.PROGRESS,
                name,
                restores.computeIfAbsent(
                                name,
                                any -> started(new RestoreRunner(
                                        site, name, order, Shelves.progressOf(entries, name, order), this::wake)))
                        .progress()));
        site.journal().write(changes);
    }

    private static <R extends Runner> R started(R runner) {
        runner.start();
        return runner;
    }

    private static <R extends Runner> void retire(Map<String, R> runners, BiPredicate<String, R> isOutdated) {
        Map<String, R> leaving = new HashMap<>(runners);
        leaving.entrySet().removeIf(each -> !isOutdated.test(each.getKey(), each.getValue()));
        Runner.stop(leaving.values());
        runners.keySet().removeAll(leaving.keySet());
    }

    Optional<IOException> troubleOf(String archive) {
        return Optional.ofNullable(archives.get(archive)).flatMap(ArchiveRunner::trouble);
    }

    /** While it cannot, no archive starts or stops here. */
    boolean followsJournal() {
        return trouble.isEmpty();
    }

    Entries lastRead() {
        return last;
    }

    int partitionsOf(String archive) {
        return Optional.ofNullable(archives.get(archive))
                .map(ArchiveRunner::partitions)
                .orElse(0);
    }

    /** What runs here, for the node's status. */
    List<String> work() {
        return Stream.concat(
                        archives.keySet().stream().map(name -> "archiving " + name),
                        restores.keySet().stream().map(name -> "restoring " + name))
                .toList();
    }

    /** As sentences. */
    List<String> troubles() {
        List<String> all = new ArrayList<>(trouble.stream().toList());
        archives.forEach((name, runner) -> runner.trouble()
                .ifPresent(why -> all.add("The archive " + name + " is held up: " + why.getMessage() + ".")));
        restores.forEach((name, runner) -> {
            Progress progress = runner.progress();
            if (progress.trouble() != null) {
                all.add("The restore of " + name + ": " + progress.describe() + ".");
            }
        });
        return all;
    }

    void close() {
        stopping = true;
        Runner.stop(List.of(this));
        Runner.stop(Stream.<Runner>concat(archives.values().stream(), restores.values().stream())
                .toList());
        site.close();
    }
}
