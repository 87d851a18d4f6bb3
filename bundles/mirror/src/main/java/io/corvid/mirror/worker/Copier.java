package io.corvid.mirror.worker;

import static java.util.Objects.requireNonNull;

import io.corvid.mirror.position.Trail;
import io.corvid.transfer.cluster.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.utils.ThreadUtils;
import org.apache.kafka.connect.mirror.StockTask;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.OffsetStorageReader;

/**
 * Reads a task's partitions for Connect to write. It is for one thread, which waits for nothing but records.
 *
 * <p>A partition is <i>closed</i> until the {@link Opener} has found where it goes on, and then has a {@link Lane}.
 * Whatever makes its position doubtful <i>retires</i> the lane: once its records are stored it is closed again. So
 * losses are noticed in one place, whether or not the mirror was running at the time.
 */
final class Copier {
    private static final Duration WHILE_ASKING = Duration.ofMillis(5);
    private static final Duration WHILE_CLOSED = Duration.ofMillis(50);
    private static final Duration OPEN_EVERY = Duration.ofSeconds(1);
    /** A consumer follows a topic that is made anew with no word, from the old one's offset. */
    private static final Duration IDS_EVERY = Duration.ofSeconds(5);
    /** A new topic waits for a round of the flow's leader, which is no fault. */
    private static final Duration USUAL_WAIT = Duration.ofSeconds(30);

    private record Ids(List<Lane> asked, Map<String, String> byTopic) {}

    private final Desk desk;
    private final Duration pollTimeout;
    private final Consumer<byte[], byte[]> consumer;
    private final Opener opener;
    private final ExecutorService background =
            Executors.newCachedThreadPool(ThreadUtils.createThreadFactory("corvid-mirror-task-%d", true));
    private final Errand<Opener.Opened> opening = new Errand<>(background, OPEN_EVERY);
    private final Errand<Ids> identifying = new Errand<>(background, IDS_EVERY);
    private final Reporter reporter;

    private final Map<TopicPartition, Optional<Trail>> closed = new HashMap<>();
    private final Map<TopicPartition, Lane> lanes = new HashMap<>();
    private final Set<Lane> holding = new LinkedHashSet<>();
    /** With the offset from which the source is known to have other records. */
    private final Map<Lane, Optional<Long>> retiring = new HashMap<>();

    private final Map<String, Gate> gates = new HashMap<>();
    private final Map<String, Long> deniedAt = new HashMap<>();
    private Map<String, String> waiting = Map.of();
    private long closedSince = System.currentTimeMillis();

    Copier(Desk desk, StockTask stock, OffsetStorageReader offsets) {
        this.desk = desk;
        pollTimeout = stock.pollTimeout();
        Map<String, Object> settings = stock.consumerSettings();
        boolean fromEnd = "latest".equals(settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none"));
        settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        opener = new Opener(desk.route(), stock, offsets, fromEnd);
        reporter = new Reporter(desk.route().journal(), stock.index(), background);
        stock.partitions().forEach(partition -> closed.put(partition, Optional.empty()));
    }

    List<SourceRecord> poll() throws InterruptedException {
        open();
        checkIds();
        if (reporter.isDue()) {
            settle();
            reporter.write(holdups(), System.currentTimeMillis());
        }
        List<SourceRecord> out = new ArrayList<>();
        for (Lane lane : List.copyOf(holding)) {
            offer(lane, out);
        }
        if (lanes.isEmpty()) {
            Thread.sleep(WHILE_CLOSED.toMillis());
        } else if (out.isEmpty()) {
            read(out);
        }
        return out;
    }

    private void read(List<SourceRecord> out) throws InterruptedException {
        boolean asking = holding.stream().anyMatch(lane -> gateOf(lane).isAsking());
        ConsumerRecords<byte[], byte[]> records;
        try {
            records = consumer.poll(asking ? WHILE_ASKING : pollTimeout);
        } catch (LogTruncationException e) {
            e.divergentOffsets().forEach((partition, from) -> retire(partition, Optional.of(from.offset())));
            e.partitions().forEach(partition -> retire(partition, Optional.empty()));
            return;
        } catch (OffsetOutOfRangeException e) {
            e.partitions().forEach(partition -> retire(partition, Optional.empty()));
            return;
        } catch (TopicAuthorizationException e) {
            // The other topics go on.
            e.unauthorizedTopics().forEach(topic -> deniedAt.put(topic, System.currentTimeMillis()));
            List.copyOf(lanes.keySet()).stream()
                    .filter(partition -> e.unauthorizedTopics().contains(partition.topic()))
                    .forEach(partition -> retire(partition, Optional.empty()));
            return;
        }
        for (Map.Entry<TopicPartition, OffsetAndMetadata> next :
                records.nextOffsets().entrySet()) {
            Lane lane = requireNonNull(lanes.get(next.getKey()));
            lane.read(records.records(next.getKey()), next.getValue());
            offer(lane, out);
        }
    }

    private void offer(Lane lane, List<SourceRecord> out) throws InterruptedException {
        if (lane.held().isEmpty() || gateOf(lane).lets(lane.held())) {
            lane.release(out, System.currentTimeMillis());
            if (holding.remove(lane) && !retiring.containsKey(lane)) {
                consumer.resume(List.of(lane.source()));
            }
        } else if (holding.add(lane)) {
            consumer.pause(List.of(lane.source()));
        }
    }

    private Gate gateOf(Lane lane) {
        return gates.computeIfAbsent(lane.source().topic(), topic -> new Gate(topic, desk.admission(), background));
    }

    private void open() throws InterruptedException {
        opening.collect().ifPresent(opened -> {
            waiting = opened.waiting();
            for (Lane lane : opened.lanes()) {
                closed.remove(lane.source());
                lanes.put(lane.source(), lane);
            }
            assign();
            opened.lanes().forEach(lane -> consumer.seek(lane.source(), lane.readTo()));
        });
        if (closed.isEmpty()) {
            closedSince = System.currentTimeMillis();
        } else if (opening.isDue()) {
            Map<TopicPartition, Optional<Trail>> wanted = Map.copyOf(closed);
            opening.start(() -> opener.open(wanted));
        }
    }

    private void assign() {
        consumer.assign(List.copyOf(lanes.keySet()));
    }

    private void checkIds() throws InterruptedException {
        identifying
                .collect()
                .ifPresent(ids -> ids.asked().stream()
                        .filter(lane -> lane.equals(lanes.get(lane.source())))
                        .filter(lane -> !lane.trail()
                                .topicId()
                                .equals(ids.byTopic()
                                        .getOrDefault(
                                                lane.source().topic(),
                                                lane.trail().topicId())))
                        .forEach(lane -> retire(lane.source(), Optional.empty())));
        if (identifying.isDue()) {
            List<Lane> asked = List.copyOf(lanes.values());
            List<String> topics =
                    asked.stream().map(lane -> lane.source().topic()).distinct().toList();
            identifying.start(() -> new Ids(asked, new Topics(desk.route().source()).ids(topics)));
        }
    }

    private void retire(TopicPartition partition, Optional<Long> divergence) {
        Lane lane = lanes.remove(partition);
        if (lane != null) {
            retiring.put(lane, divergence);
            assign();
        }
    }

    private void settle() {
        long now = System.currentTimeMillis();
        for (Lane lane : lanes.values()) {
            lane.settle(consumer.currentLag(lane.source()).orElse(1) <= 0, now);
            reporter.note(lane);
        }
        for (Lane lane : List.copyOf(retiring.keySet())) {
            if (lane.settle(false, now)) {
                requireNonNull(retiring.remove(lane))
                        .ifPresent(from -> lane.trail().truncated(from, now));
                // The consumer has had its say on the epoch, and would only say it again.
                lane.trail().ledBy(Optional.empty());
                closed.put(lane.source(), Optional.of(lane.trail().trail()));
            }
            reporter.note(lane);
        }
    }

    private List<String> holdups() {
        long now = System.currentTimeMillis();
        Map<String, String> byTopic = new TreeMap<>();
        if (!closed.isEmpty() && now - closedSince > USUAL_WAIT.toMillis()) {
            byTopic.putAll(waiting);
            opening.trouble()
                    .ifPresent(why -> closed.keySet().forEach(partition -> byTopic.put(partition.topic(), why)));
        }
        deniedAt.values().removeIf(time -> now - time > 5 * OPEN_EVERY.toMillis());
        String source = desk.route().source().alias();
        deniedAt.keySet().forEach(topic -> byTopic.put(topic, source + " denies the mirror the right to read it"));
        holding.forEach(lane -> gateOf(lane)
                .trouble()
                .ifPresent(why -> byTopic.put(lane.source().topic(), why)));
        return byTopic.entrySet().stream()
                .map(each -> "The topic " + each.getKey() + " waits: " + each.getValue() + ".")
                .toList();
    }

    void close() {
        try {
            settle();
            reporter.finish();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            background.shutdownNow();
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
