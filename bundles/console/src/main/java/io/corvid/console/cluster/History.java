package io.corvid.console.cluster;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import javax.management.JMException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** The cluster's throughput and lag over the last hour, as this node has seen them. It is thread-safe. */
public final class History {
    private static final Duration KEPT = Duration.ofHours(1);
    private static final Duration FINEST = Duration.ofSeconds(4);

    /** Rates are for a second. Records are the whole cluster's, and bytes those of this node's broker, if it has one. */
    public record Point(
            long millis,
            double produced,
            double consumed,
            long lag,
            @Nullable Double bytesIn,
            @Nullable Double bytesOut) {}

    private final Deque<Point> points = new ArrayDeque<>();
    private long seenMillis;
    private double produced;
    private double consumed;
    private long addedMillis;
    private Optional<Long> bytesIn = Optional.empty();
    private Optional<Long> bytesOut = Optional.empty();

    /** Censuses that come close together make one point. The first has no rates, and makes none. */
    synchronized void add(Census census) {
        double step = (census.millis() - seenMillis) / 1000.0;
        List<Census.Group> groups = census.groups().values().stream()
                .filter(group -> !Internal.isGroup(group.name()))
                .toList();
        produced += step
                * census.topics().values().stream()
                        .filter(topic -> !Internal.isTopic(topic.name()))
                        .mapToDouble(Census.Topic::rate)
                        .sum();
        consumed += step * groups.stream().mapToDouble(Census.Group::rate).sum();
        seenMillis = census.millis();
        if (census.millis() - addedMillis < FINEST.toMillis()) {
            return;
        }
        double seconds = (census.millis() - addedMillis) / 1000.0;
        Optional<Long> in = count("BytesInPerSec");
        Optional<Long> out = count("BytesOutPerSec");
        if (addedMillis > 0) {
            long lag = groups.stream()
                    .mapToLong(group -> group.lagIn(topic -> true))
                    .sum();
            points.add(new Point(
                    census.millis(),
                    produced / seconds,
                    consumed / seconds,
                    lag,
                    rate(bytesIn, in, seconds),
                    rate(bytesOut, out, seconds)));
        }
        points.removeIf(point -> census.millis() - point.millis() > KEPT.toMillis());
        produced = 0;
        consumed = 0;
        addedMillis = census.millis();
        bytesIn = in;
        bytesOut = out;
    }

    private static @Nullable Double rate(Optional<Long> before, Optional<Long> now, double seconds) {
        return before.isEmpty() || now.isEmpty() ? null : Math.max(0, now.get() - before.get()) / seconds;
    }

    private static Optional<Long> count(String meter) {
        try {
            ObjectName bean = new ObjectName("kafka.server:type=BrokerTopicMetrics,name=" + meter);
            return Optional.of((Long) ManagementFactory.getPlatformMBeanServer().getAttribute(bean, "Count"));
        } catch (JMException noBroker) {
            return Optional.empty();
        }
    }

    public synchronized List<Point> points() {
        return List.copyOf(points);
    }
}
