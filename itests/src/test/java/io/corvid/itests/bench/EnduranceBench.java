package io.corvid.itests.bench;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Statistics;
import io.corvid.itests.support.Unchecked;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;

/** Holds the reference profile at 80% of its highest rate, and looks for errors and growing queues. */
public final class EnduranceBench {
    private static final int SECONDS = 600;
    private static final int SPANS = 10;
    private static final int BURSTS = 4;
    private static final int RECORDS_OF_A_BURST = 60_000;

    /** Else ten minutes would fill the disk. */
    private static final Map<String, String> SHORT_LIVED = Map.of(
            "min.insync.replicas",
            "2",
            "segment.bytes",
            Integer.toString(16 << 20),
            "retention.bytes",
            Integer.toString(32 << 20),
            "file.delete.delay.ms",
            "100");

    private final double scale;
    private final Report report = new Report();

    EnduranceBench(double scale) {
        this.scale = scale;
    }

    public static void main(String[] arguments) {
        new EnduranceBench(1).run().forEach(System.out::println);
    }

    List<String> run() {
        try (Rig rig = new Rig(Side.CORVID, 3).admitClients()) {
            for (String acks : List.of("1", "all")) {
                rig.withTopic(Workloads.REFERENCE_PARTITIONS, SHORT_LIVED, topic -> hold(rig, topic, acks));
            }
        }
        return report.lines();
    }

    private void hold(Rig rig, String topic, String acks) {
        Clients clients = rig.byCertificate().with("acks", acks).with(Sender.IN_LARGE_BATCHES);
        ScheduledExecutorService watch = Executors.newSingleThreadScheduledExecutor();
        try (Sender sender = new Sender(clients, topic, Sender.LARGE);
                Admin admin = Admin.create(rig.operator().settings())) {
            ReplicaLag lag = new ReplicaLag(admin, topic, sender);
            highestRate(rig, sender, lag);
            double rate = 0.8 * highestRate(rig, sender, lag);
            List<Double> behind = new CopyOnWriteArrayList<>();
            Future<?> watching = watch.scheduleAtFixedRate(
                    () -> behind.add(lag.records() / rate), 0, (long) (2000 * scale), TimeUnit.MILLISECONDS);

            double[] waits = sender.sendSteadily((int) (rate * SECONDS * scale), rate, EnduranceBench::partition);

            assertThat(watching).as("Watching the replicas").isNotDone();
            report.note(
                    "acks=%s: %d records at %.0f MB/s, with no error", acks, waits.length, rate * Sender.LARGE / 1e6);
            judge("A record's wait, ms", waits);
            judge(
                    "The replicas' lag, ms",
                    behind.stream().mapToDouble(seconds -> 1000 * seconds).toArray());
        } finally {
            watch.shutdownNow();
        }
    }

    /**
     * Records a second, until the replicas have them too. With acks=1, one long flood would leave the followers so far
     * behind that they fell out of sync.
     */
    private double highestRate(Rig rig, Sender sender, ReplicaLag lag) {
        int records = (int) (RECORDS_OF_A_BURST * scale);
        Rig.Cost cost = rig.costOf(() -> {
            for (int burst = 0; burst < BURSTS; burst++) {
                sender.send(records, EnduranceBench::partition);
                Poll.eventually().pollInterval(Duration.ofMillis(50)).until(() -> lag.records() == 0);
            }
        });
        return BURSTS * records / cost.seconds();
    }

    private static int partition(int index) {
        return index % Workloads.REFERENCE_PARTITIONS;
    }

    /** A queue that gains even 1% of the load would make the last tenth wait five seconds longer than the first. */
    private void judge(String what, double[] millis) {
        List<Double> medians = IntStream.range(0, SPANS)
                .mapToObj(span -> Statistics.quantile(
                        Arrays.copyOfRange(millis, span * millis.length / SPANS, (span + 1) * millis.length / SPANS),
                        0.5))
                .toList();
        report.add(
                medians.get(SPANS - 1) < medians.get(0) + 500,
                "  %s: p99 %.0f; the median of each tenth %s. Grows by less than 500",
                what,
                Statistics.quantile(millis, 0.99),
                medians.stream().map(Math::round).toList());
    }

    /** What the leaders have and the slowest replica lacks. A replica that has fallen out of sync fails the run. */
    private record ReplicaLag(Admin admin, String topic, Sender sender) {
        long records() {
            long atLeaders = sender.answered();
            List<TopicPartitionInfo> partitions = Unchecked.get(() -> admin.describeTopics(List.of(topic))
                            .topicNameValues()
                            .get(topic)
                            .get())
                    .partitions();
            assertThat(partitions)
                    .extracting(partition -> partition.isr().size())
                    .as("The replicas in sync of each partition")
                    .containsOnly(3);
            Map<TopicPartition, OffsetSpec> ends = partitions.stream()
                    .collect(toMap(each -> new TopicPartition(topic, each.partition()), each -> OffsetSpec.latest()));
            long replicated = Unchecked.get(() -> admin.listOffsets(ends).all().get()).values().stream()
                    .mapToLong(end -> end.offset())
                    .sum();
            return Math.max(0, atLeaders - replicated);
        }
    }
}
