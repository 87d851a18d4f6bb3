package io.corvid.itests.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Raw;
import io.corvid.itests.support.S3;
import io.corvid.itests.support.Statistics;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Archives and restores a topic, beside a plain consumer and producer of the same records. See docs/performance.md. */
public final class ArchiveBench {
    private static final int BYTES = 1024;
    private static final int RECORDS = 1_000_000;
    private static final int PARTITIONS = 4;
    private static final int WARM_UP_ROUNDS = 2;
    /** In MB: the buffers when all are full, as the manual has it. */
    private static final int MOST_HEAP = 128;

    private static final double MEGABYTE = 1 << 20;
    private static final Map<String, String> SETTINGS = Map.of("file.delete.delay.ms", "0");

    private final int rounds;
    private final double scale;

    /** Each in seconds, but for the requests. */
    private record Round(
            double produce, double consume, double archive, double restore, double bare, int stores, int reads) {}

    ArchiveBench(int rounds, double scale) {
        this.rounds = rounds;
        this.scale = scale;
    }

    public static void main(String[] arguments) {
        new ArchiveBench(Integer.getInteger("rounds", 5), 1).run().forEach(System.out::println);
        System.exit(0);
    }

    List<String> run() {
        Report report = new Report();
        try (S3 s3 = new S3();
                Node node = s3.configure(new Node())
                        .set("corvid.features", "broker,s3-archive")
                        .set("log.segment.delete.delay.ms", 0)
                        .untuned()
                        .withJmx()
                        .start()) {
            s3.proxy().setDelay(Duration.ofMillis(20));
            int records = (int) (RECORDS * scale);
            for (int round = 0; round < WARM_UP_ROUNDS; round++) {
                play(node, s3, text(), records);
            }
            compare("JSON", text(), node, s3, report);
            compare("Random bytes", noise(), node, s3, report);
            memory(node, s3, report);
        }
        return report.lines();
    }

    /** Orders with random numbers, which Zstandard takes to about a fifth. */
    private static List<byte[]> text() {
        Random random = new Random(1);
        Supplier<String> line = () -> "{\"sku\":\"A-%06d\",\"quantity\":%d,\"price\":%d.%02d,\"currency\":\"EUR\"},"
                .formatted(random.nextInt(1_000_000), random.nextInt(20), random.nextInt(500), random.nextInt(100));
        return Stream.generate(() -> Arrays.copyOf(
                        Stream.generate(line).limit(20).collect(joining()).getBytes(UTF_8), BYTES))
                .limit(20_011)
                .toList();
    }

    private static List<byte[]> noise() {
        Random random = new Random(1);
        return Stream.generate(() -> new byte[BYTES])
                .limit(20_011)
                .peek(random::nextBytes)
                .toList();
    }

    private void compare(String kind, List<byte[]> values, Node node, S3 s3, Report report) {
        int records = (int) (RECORDS * scale);
        double megabytes = (double) records * BYTES / MEGABYTE;
        List<Round> all = Stream.generate(() -> play(node, s3, values, records))
                .limit(rounds)
                .toList();
        Function<ToDoubleFunction<Round>, Double> median = figure ->
                Statistics.median(all.stream().map(figure::applyAsDouble).toList());
        double archive = median.apply(round -> round.consume() / round.archive());
        double restore = median.apply(round -> round.produce() / round.restore());
        report.add(
                archive >= 0.5,
                "%s, archive: %.0f MB/s and %.0f requests per GB; %.2f of a plain consumer's %.0f MB/s. Half",
                kind,
                megabytes / median.apply(Round::archive),
                median.apply(Round::stores) * 1024 / megabytes,
                archive,
                megabytes / median.apply(Round::consume));
        report.note(
                "%s, compressed and uploaded with no Kafka: %.0f MB/s, which is %.2f of the consumer's. No target",
                kind, megabytes / median.apply(Round::bare), median.apply(round -> round.consume() / round.bare()));
        report.add(
                restore >= 0.5,
                "%s, restore: %.0f MB/s and %.0f requests per GB; %.2f of a plain producer's %.0f MB/s. Half",
                kind,
                megabytes / median.apply(Round::restore),
                median.apply(Round::reads) * 1024 / megabytes,
                restore,
                megabytes / median.apply(Round::produce));
    }

    private static Round play(Node node, S3 s3, List<byte[]> values, int records) {
        Clients clients = node.clients();
        String topic = clients.topic(PARTITIONS, 1, SETTINGS);
        double produce = timed(() -> produce(clients, topic, PARTITIONS, values, records));
        double consume = timed(() -> consume(clients, topic, records));
        s3.proxy().clearRequests();
        double archive = timed(() -> archive(node, topic).finish().assertSucceeded());
        int stores = s3.proxy().requests().size();
        node.cli("archive", "stop", topic).assertSucceeded();
        clients.admin(admin -> admin.deleteTopics(List.of(topic)).all());
        s3.proxy().clearRequests();
        double restore = timed(() -> restore(node, topic).finish().assertSucceeded());
        int reads = s3.proxy().requests().size();
        double bare = timed(() -> new PlainUpload(s3, "archives/" + topic + "/").run(values, records));
        Round round = new Round(produce, consume, archive, restore, bare, stores, reads);
        discard(clients, s3, topic, PARTITIONS, records);
        System.err.println(round);
        return round;
    }

    private static Program archive(Node node, String topic) {
        return command(node, "create", topic, "--topics", topic);
    }

    private static Program restore(Node node, String topic) {
        return command(node, "restore", topic, "--prefix", "r.");
    }

    private static Program command(Node node, String... words) {
        return Program.start(
                Map.of(), Archive.shared().corvid(), "archive", List.of(words), "--wait", "--data", node.data());
    }

    private static void discard(Clients clients, S3 s3, String topic, int partitions, int records) {
        assertThat(clients.offsets("r." + topic, partitions)).isEqualTo(records);
        clients.admin(admin -> admin.deleteTopics(List.of("r." + topic)).all());
        s3.keys("archives/" + topic + "/").forEach(s3::delete);
    }

    private static double timed(Runnable work) {
        long begin = System.nanoTime();
        work.run();
        return (System.nanoTime() - begin) / 1e9;
    }

    private static void produce(Clients clients, String topic, int partitions, List<byte[]> values, int records) {
        try (Producer<byte[], byte[]> producer = Raw.producer(clients)) {
            for (int i = 0; i < records; i++) {
                producer.send(new ProducerRecord<>(topic, i % partitions, null, values.get(i % values.size())));
            }
        }
    }

    private static void consume(Clients clients, String topic, int records) {
        Map<String, Object> settings = clients.with("group.id", topic)
                .with("auto.offset.reset", "earliest")
                .settings();
        try (Consumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.subscribe(List.of(topic));
            for (int read = 0; read < records; ) {
                read += consumer.poll(Duration.ofSeconds(1)).count();
            }
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private void memory(Node node, S3 s3, Report report) {
        int few = (int) (RECORDS * scale / 2);
        int many = (int) Math.max(10, 1000 * scale);
        try (Jmx jmx = node.jmx()) {
            double[] base = heaps(node, s3, jmx, PARTITIONS, few);
            double[] more = heaps(node, s3, jmx, PARTITIONS, 10 * few);
            double[] wide = heaps(node, s3, jmx, many, few);
            for (int work = 0; work < 2; work++) {
                report.add(
                        Math.max(more[work], wide[work]) <= MOST_HEAP,
                        "Most live heap that %s adds: %.0f MB for %.0f MB, %.0f for ten times that, "
                                + "%.0f at %d partitions. At most %d",
                        work == 0 ? "the archive" : "the restore",
                        base[work],
                        few * BYTES / MEGABYTE,
                        more[work],
                        wide[work],
                        many,
                        MOST_HEAP);
            }
        }
    }

    private static double[] heaps(Node node, S3 s3, Jmx jmx, int partitions, int records) {
        Clients clients = node.clients();
        String topic = clients.topic(partitions, 1, SETTINGS);
        produce(clients.with("batch.size", 1 << 15).with("linger.ms", 200), topic, partitions, text(), records);
        double archiving = mostAdded(jmx, () -> archive(node, topic));
        node.cli("archive", "stop", topic).assertSucceeded();
        clients.admin(admin -> admin.deleteTopics(List.of(topic)).all());
        double restoring = mostAdded(jmx, () -> restore(node, topic));
        discard(clients, s3, topic, partitions, records);
        return new double[] {archiving, restoring};
    }

    /** In MB, by four full collections a second while the command runs. */
    private static double mostAdded(Jmx jmx, Supplier<Program> work) {
        long before = jmx.liveHeap();
        AtomicLong most = new AtomicLong(before);
        Program command = work.get();
        Poll.eventually()
                .atMost(Duration.ofMinutes(10))
                .pollInterval(Duration.ofMillis(250))
                .until(() -> {
                    most.accumulateAndGet(jmx.liveHeap(), Math::max);
                    return !command.isAlive();
                });
        command.finish().assertSucceeded();
        return (most.get() - before) / MEGABYTE;
    }
}
