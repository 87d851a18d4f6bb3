package io.corvid.itests.bench;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Console;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Scrape;
import io.corvid.itests.support.Statistics;
import io.corvid.itests.support.Unchecked;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Measures a scrape and the console's lists on a large cluster, and what scraping does to a client. */
public final class MetricsBench {
    private static final int TOPICS = 10_000;
    private static final int GROUPS = 1000;
    private static final int TOPICS_OF_A_GROUP = 10;
    private static final int SENDS_A_SECOND = 500;
    private static final Duration SCRAPE_INTERVAL = Duration.ofSeconds(5);

    private final int rounds;
    private final double scale;
    private final Report report = new Report();

    MetricsBench(int rounds, double scale) {
        this.rounds = rounds;
        this.scale = scale;
    }

    public static void main(String[] arguments) {
        new MetricsBench(Integer.getInteger("rounds", 5), 1).run().forEach(System.out::println);
    }

    List<String> run() {
        try (Node node = new Node().untuned().withEnvironment("KAFKA_HEAP_OPTS", "-Xmx2G")) {
            node.set("corvid.features", "broker,acl,metrics,console")
                    .set("allow.everyone.if.no.acl.found", true)
                    .set("offsets.topic.num.partitions", 50)
                    .set("log.index.size.max.bytes", 1 << 16);
            Console console = Console.firstAdministrator(node.start());
            fill(node.clients());
            scrapes(node);
            lists(console);
            clients(node);
        }
        return report.lines();
    }

    /** Each topic has one partition with two batches, and each group is behind in each of its topics. */
    private void fill(Clients clients) {
        List<String> topics = IntStream.range(0, (int) (TOPICS * scale))
                .mapToObj("topic-%05d"::formatted)
                .toList();
        try (Admin admin =
                Admin.create(clients.with("default.api.timeout.ms", 300_000).settings())) {
            for (int start = 0; start < topics.size(); start += 1000) {
                List<NewTopic> some = topics.subList(start, Math.min(start + 1000, topics.size())).stream()
                        .map(name -> new NewTopic(name, 1, (short) 1))
                        .toList();
                Unchecked.get(() -> admin.createTopics(some).all().get());
                Map<TopicPartition, OffsetSpec> ends = some.stream()
                        .collect(toMap(topic -> new TopicPartition(topic.name(), 0), topic -> OffsetSpec.latest()));
                Poll.eventually()
                        .ignoreExceptions()
                        .until(() -> admin.listOffsets(ends).all().get() != null);
                writeTo(some, clients);
            }
            for (int group = 0; group < GROUPS * scale; group++) {
                Map<TopicPartition, OffsetAndMetadata> offsets =
                        topics.subList(group * TOPICS_OF_A_GROUP, (group + 1) * TOPICS_OF_A_GROUP).stream()
                                .collect(toMap(
                                        topic -> new TopicPartition(topic, 0), topic -> new OffsetAndMetadata(1)));
                String name = "group-" + group;
                Unchecked.get(() ->
                        admin.alterConsumerGroupOffsets(name, offsets).all().get());
            }
        }
    }

    /** Kafka's producer asks for the metadata of all its topics at each new one, so each hundred has its own. */
    private static void writeTo(List<NewTopic> topics, Clients clients) {
        for (int start = 0; start < topics.size(); start += 100) {
            try (Producer<String, String> producer =
                    clients.with("retry.backoff.ms", 0).producer()) {
                for (int batch = 0; batch < 2; batch++) {
                    topics.stream()
                            .skip(start)
                            .limit(100)
                            .forEach(topic -> producer.send(new ProducerRecord<>(topic.name(), "x".repeat(100))));
                    producer.flush();
                }
            }
        }
    }

    private static double millisOf(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    /** As Prometheus asks. */
    private static void scrape(Node node) {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + node.httpPort() + "/metrics"))
                .header("accept-encoding", "gzip")
                .build();
        assertThat(Unchecked.get(() -> HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.discarding()))
                        .statusCode())
                .isEqualTo(200);
    }

    private void scrapes(Node node) {
        double first = millisOf(() -> scrape(node));
        List<Double> times = new ArrayList<>();
        CpuMeter cpu = new CpuMeter(node.process().pid());
        for (int i = 0; i < 4 * rounds; i++) {
            LockSupport.parkNanos(SECONDS.toNanos(1));
            times.add(millisOf(() -> scrape(node)));
        }
        double seconds = cpu.seconds() / times.size();
        Scrape last = Scrape.of(node);
        assertThat(last.series("kafka_consumergroup_group_lag_seconds").count()).isEqualTo((long) (TOPICS * scale));
        report.add(
                Collections.max(times) < 1000,
                "Scrape of %d series: median %.0f ms, longest %.0f ms, the node's first %.0f ms, %.2f s of CPU each. "
                        + "Under 1000 ms",
                last.text().lines().filter(line -> !line.startsWith("#")).count(),
                Statistics.median(times),
                Collections.max(times),
                first,
                seconds);
    }

    private void lists(Console console) {
        console.get("topics");
        for (String page : List.of(
                "topics?sort=-bytes", "topics?search=42", "topic?name=topic-00042", "groups?sort=-lag", "overview")) {
            List<Double> times = Stream.generate(() -> millisOf(() -> console.get(page)))
                    .limit(4L * rounds)
                    .toList();
            report.note(
                    "Console, %s: median %.0f ms, longest %.0f ms. No target",
                    page, Statistics.median(times), Collections.max(times));
        }
    }

    /** Turns with and without scraping alternate, so that a slow spell of the machine cancels out. */
    private void clients(Node node) {
        Map<Boolean, List<Double>> medians = Map.of(true, new ArrayList<>(), false, new ArrayList<>());
        Map<Boolean, List<Double>> tails = Map.of(true, new ArrayList<>(), false, new ArrayList<>());
        try (Producer<String, String> producer =
                node.clients().with("linger.ms", 0).producer()) {
            latencies(producer);
            for (int turn = 0; turn < 2 * rounds; turn++) {
                boolean scraping = turn % 4 == 1 || turn % 4 == 2;
                CompletableFuture<Void> beside = CompletableFuture.runAsync(
                        () -> Stream.of(node).filter(any -> scraping).forEach(MetricsBench::scrape));
                List<Double> sorted = latencies(producer);
                beside.join();
                medians.get(scraping).add(Statistics.median(sorted));
                tails.get(scraping).add(sorted.get(sorted.size() * 99 / 100));
            }
        }
        report.note(
                "Produce at %d a second, with a scrape each %d s and with none: median %.2f and %.2f ms, p99 %.1f "
                        + "and %.1f ms. No target",
                SENDS_A_SECOND,
                SCRAPE_INTERVAL.toSeconds(),
                Statistics.median(medians.get(true)),
                Statistics.median(medians.get(false)),
                Statistics.median(tails.get(true)),
                Statistics.median(tails.get(false)));
    }

    /** Each is counted from when its send was due. A failed send ends the benchmark. */
    private static List<Double> latencies(Producer<String, String> producer) {
        List<CompletableFuture<Double>> all = new ArrayList<>();
        long start = System.nanoTime();
        for (int i = 0; i < SENDS_A_SECOND * SCRAPE_INTERVAL.toSeconds(); i++) {
            long due = start + SECONDS.toNanos(i) / SENDS_A_SECOND;
            LockSupport.parkNanos(due - System.nanoTime());
            CompletableFuture<Double> millis = new CompletableFuture<>();
            producer.send(new ProducerRecord<>("topic-00000", "x"), (stored, failure) -> {
                if (failure == null) {
                    millis.complete((System.nanoTime() - due) / 1e6);
                } else {
                    millis.completeExceptionally(failure);
                }
            });
            all.add(millis);
        }
        return all.stream().map(CompletableFuture::join).sorted().toList();
    }
}
