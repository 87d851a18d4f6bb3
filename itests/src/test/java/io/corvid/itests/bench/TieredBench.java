package io.corvid.itests.bench;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.S3;
import io.corvid.itests.support.Statistics;
import io.corvid.itests.support.TieredTopic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Measures cold reads, requests and memory of tiered storage. See docs/performance.md. */
public final class TieredBench {
    private static final Duration DELAY = Duration.ofMillis(20);
    private static final Duration BETWEEN_SAMPLES = Duration.ofSeconds(1);
    private static final double MB = 1 << 20;
    private static final double GB = 1 << 30;
    private static final int WARM_UP_ROUNDS = 20;
    private static final double FLAT = 1.25;

    /** More than the cache holds. */
    private static final long UNIT = 160 << 20;

    private final int rounds;
    private final double scale;
    private final Report report = new Report();

    TieredBench(int rounds, double scale) {
        this.rounds = rounds;
        this.scale = scale;
    }

    public static void main(String[] arguments) {
        new TieredBench(Integer.getInteger("rounds", 5), 1).run().forEach(System.out::println);
    }

    List<String> run() {
        try (S3 s3 = new S3();
                Node node = TieredTopic.tiering(new Node(), s3)
                        .set("remote.log.manager.task.interval.ms", 1000)
                        .set("log.retention.check.interval.ms", 1000)
                        .untuned()
                        .withJmx()) {
            s3.proxy().setDelay(DELAY);
            node.start();
            speed(node.clients(), s3);
            memory(node);
            return report.lines();
        }
    }

    private long scaled(long amount) {
        return (long) (amount * scale);
    }

    private Map<String, String> segments(boolean tiered, long bytes) {
        return Map.of(
                "remote.storage.enable", Boolean.toString(tiered),
                "segment.bytes", Long.toString(Math.max(1 << 20, scaled(bytes))));
    }

    private void speed(Clients clients, S3 s3) {
        FilledTopic local = new FilledTopic(clients, 1, segments(false, 128 << 20)).fill(scaled(512 << 20));
        s3.proxy().clearRequests();
        FilledTopic cold = new FilledTopic(clients, 1, segments(true, 128 << 20))
                .fill(scaled(512 << 20))
                .moveToS3();
        double up = s3.proxy().requests().size() / (cold.bytes() / GB);
        PlainDownload download = new PlainDownload(s3, "tiered/" + cold.name() + "/");
        s3.proxy().clearRequests();
        cold.read();
        double down = s3.proxy().requests().size() / (cold.bytes() / GB);
        compare(List.of(cold::read, local::read, download::run));
        report.note("S3 requests per GB: %.0f up, %.0f down. No target", up, down);
        local.delete();
        cold.delete();
    }

    /** The sides are the cold read, the local read and the download. */
    private void compare(List<LongSupplier> sides) {
        List<List<Double>> rates =
                sides.stream().<List<Double>>map(side -> new ArrayList<>()).toList();
        for (int round = -(int) Math.ceil(WARM_UP_ROUNDS * scale); round < rounds; round++) {
            System.err.println(round < 0 ? "warming up" : "round " + (round + 1));
            for (int place = 0; place < sides.size(); place++) {
                int side = Math.floorMod(round + place, sides.size());
                long begin = System.nanoTime();
                double rate = sides.get(side).getAsLong() / MB / ((System.nanoTime() - begin) / 1e9);
                if (round >= 0) {
                    rates.get(side).add(rate);
                }
            }
        }
        // Each round makes one ratio, so that a slow spell of the machine cancels out.
        List<Double> ofTarget = IntStream.range(0, rounds)
                .mapToObj(round -> rates.get(0).get(round)
                        / Math.min(
                                0.5 * rates.get(1).get(round),
                                0.8 * rates.get(2).get(round)))
                .toList();
        report.add(
                Statistics.median(ofTarget) >= 1,
                "Cold read %.0f MB/s, local read %.0f, plain download %.0f; %.2f (%.2f-%.2f) times the target. "
                        + "Half the local read, or 80%% of the download",
                Statistics.median(rates.get(0)),
                Statistics.median(rates.get(1)),
                Statistics.median(rates.get(2)),
                Statistics.median(ofTarget),
                Collections.min(ofTarget),
                Collections.max(ofTarget));
    }

    private void memory(Node node) {
        Clients clients = node.clients();
        try (Jmx jmx = node.jmx()) {
            double once = peakHeap(jmx, new FilledTopic(clients, 1, segments(true, UNIT / 2)), UNIT);
            double tenfold = peakHeap(jmx, new FilledTopic(clients, 1, segments(true, 10 * UNIT / 2)), 10 * UNIT);
            report.add(
                    tenfold <= FLAT * once,
                    "Live heap %.0f MB with %.0f MB of records, %.0f MB with ten times the records and segment size. "
                            + "At most a quarter more",
                    once,
                    scaled(UNIT) / MB,
                    tenfold);
            double before = jmx.liveHeap() / MB;
            FilledTopic wide = new FilledTopic(clients, (int) scaled(1000), segments(true, UNIT));
            double empty = jmx.liveHeap() / MB - before;
            double spread = peakHeap(jmx, wide, 2 * UNIT);
            report.add(
                    spread - empty <= FLAT * once,
                    "Live heap %.0f MB with twice the records in %d partitions, which take %.0f MB while empty. "
                            + "Beside that, at most a quarter more",
                    spread,
                    scaled(1000),
                    empty);
        }
    }

    /** The most that survives a full collection, in MB, while the records are written, copied and read back. */
    private double peakHeap(Jmx jmx, FilledTopic topic, long bytes) {
        System.err.println("memory with " + topic.name());
        CompletableFuture<Long> work = CompletableFuture.supplyAsync(
                () -> topic.fill(scaled(bytes)).moveToS3().read());
        AtomicLong peak = new AtomicLong();
        Poll.eventually().forever().pollInterval(BETWEEN_SAMPLES).until(() -> {
            peak.accumulateAndGet(jmx.liveHeap(), Math::max);
            return work.isDone();
        });
        work.join();
        topic.delete();
        return peak.get() / MB;
    }
}
