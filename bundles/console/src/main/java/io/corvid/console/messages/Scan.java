package io.corvid.console.messages;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.corvid.console.cluster.Spans;
import io.corvid.transfer.cluster.Range;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds one page of a topic's messages. Partitions are merged by time, and each keeps its own order. Pages that follow
 * one another's cursor give each message once, however soon the time is up.
 *
 * @param backward whether the newest come first
 */
public record Scan(
        Spans log,
        Predicate<ConsumerRecord<byte[], byte[]>> filter,
        Function<ConsumerRecord<byte[], byte[]>, Message> presenter,
        boolean backward,
        int limit) {

    /**
     * What was found.
     *
     * @param cursor for each partition, where the next page goes on
     * @param scanned how many records were looked at
     */
    public record Page(List<Message> messages, Map<Integer, Long> cursor, boolean more, long scanned) {}

    private record Head(Lane lane, int index) {
        Message message() {
            return lane.found().get(index);
        }
    }

    public Page of(Map<TopicPartition, Range> ranges, long deadlineNanos) {
        Map<TopicPartition, Lane> lanes = new HashMap<>();
        ranges.forEach((partition, range) ->
                lanes.put(partition, new Lane(range, backward, limit / ranges.size() + 2)));
        LongAdder scanned = new LongAdder();
        Map<Lane, Integer> taken = new HashMap<>();
        List<Message> page = List.of();
        do {
            // A lane whose messages have all been taken may have more that belong on this page.
            Map<TopicPartition, Lane> hungry = new HashMap<>(lanes);
            hungry.values().removeIf(lane -> lane.isExhausted() || lane.found().size() > taken.getOrDefault(lane, 0));
            if (hungry.isEmpty()) {
                break;
            }
            read(hungry, scanned, deadlineNanos);
            page = merge(lanes.values(), taken);
            lanes.values().forEach(lane -> lane.keep(taken.getOrDefault(lane, 0) + 1));
        } while (deadlineNanos - System.nanoTime() > 0);
        lanes.values().forEach(lane -> lane.keep(taken.getOrDefault(lane, 0)));
        return new Page(
                page,
                lanes.entrySet().stream()
                        .collect(toMap(
                                each -> each.getKey().partition(),
                                each -> each.getValue().position())),
                !lanes.values().stream().allMatch(Lane::isExhausted),
                scanned.sum());
    }

    private void read(Map<TopicPartition, Lane> lanes, LongAdder scanned, long deadlineNanos) {
        Map<TopicPartition, Range> windows = new HashMap<>();
        lanes.forEach((partition, lane) -> windows.put(partition, lane.nextWindow()));
        Map<TopicPartition, Long> reached = log.read(
                windows,
                record -> {
                    scanned.increment();
                    Lane lane = requireNonNull(lanes.get(new TopicPartition(record.topic(), record.partition())));
                    return lane.take(filter.test(record) ? presenter.apply(record) : null);
                },
                deadlineNanos);
        windows.forEach((partition, window) -> requireNonNull(lanes.get(partition))
                .endWindow(window, requireNonNull(reached.get(partition)), limit + 1));
    }

    /** Notes in {@code taken} how many messages of each lane are on the page. */
    private List<Message> merge(Collection<Lane> lanes, Map<Lane, Integer> taken) {
        Comparator<Message> byTime = comparingLong(Message::timestamp).thenComparingInt(Message::partition);
        Queue<Head> heads = new PriorityQueue<>(comparing(Head::message, backward ? byTime.reversed() : byTime));
        lanes.stream().filter(lane -> !lane.found().isEmpty()).forEach(lane -> heads.add(new Head(lane, 0)));
        taken.clear();
        List<Message> page = new ArrayList<>();
        while (page.size() < limit && !heads.isEmpty()) {
            Head head = heads.remove();
            page.add(head.message());
            taken.put(head.lane(), head.index() + 1);
            if (head.index() + 1 < head.lane().found().size()) {
                heads.add(new Head(head.lane(), head.index() + 1));
            }
        }
        return page;
    }
}
