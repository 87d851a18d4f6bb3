package io.corvid.s3.archive.restore;

import io.corvid.s3.Threads;
import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.format.Log;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/**
 * The records that are left to write, an object at a time. The partitions take turns, so that all brokers work, and a
 * bounded number of objects is fetched ahead. It is for one thread.
 */
final class Feed implements AutoCloseable {
    private static final int MOST_AHEAD = 32;
    private static final long MOST_BYTES_AHEAD = 32 << 20;
    private static final int THREADS = 16;

    /** A partition whose records are written up to an index. */
    record Rest(Plan.Topic topic, Stretch stretch, long written) {}

    /** The records of one object. */
    record Portion(Plan.Topic topic, int partition, List<Item> items) {}

    private record Turn(Rest rest, Iterator<Stretch.Step> steps) {}

    private record Fetch(Rest rest, Stretch.Step step, Future<byte[]> bytes) {}

    private final Archive archive;
    private final Queue<Turn> turns = new ArrayDeque<>();
    private final Queue<Fetch> fetches = new ArrayDeque<>();
    private final ExecutorService threads = Threads.pool("corvid-restore-read", THREADS);
    private long bytesAhead;

    Feed(Archive archive, List<Rest> rests) {
        this.archive = archive;
        rests.forEach(rest ->
                turns.add(new Turn(rest, rest.stretch().from(rest.written()).iterator())));
    }

    Optional<Portion> next() throws IOException {
        fetchAhead();
        Fetch fetch = fetches.poll();
        if (fetch == null) {
            return Optional.empty();
        }
        Stretch.Step step = fetch.step();
        Log log = fetch.rest().stretch().log();
        byte[] bytes = Threads.await(fetch.bytes());
        bytesAhead -= step.size();
        fetchAhead();
        List<Item> items = step.among(archive.unpack(log, step.piece(), bytes));
        int done = (int) Math.max(0, fetch.rest().written() - step.first());
        return Optional.of(new Portion(fetch.rest().topic(), log.partition(), items.subList(done, items.size())));
    }

    private void fetchAhead() {
        while (!turns.isEmpty() && fetches.size() < MOST_AHEAD && bytesAhead < MOST_BYTES_AHEAD) {
            Turn turn = turns.remove();
            if (turn.steps().hasNext()) {
                Stretch.Step step = turn.steps().next();
                Log log = turn.rest().stretch().log();
                fetches.add(new Fetch(turn.rest(), step, threads.submit(() -> archive.get(log, step.piece()))));
                bytesAhead += step.size();
                turns.add(turn);
            }
        }
    }

    @Override
    public void close() {
        Threads.stop(threads);
    }
}
