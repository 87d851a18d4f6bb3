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
    private static final Duration FINEST = Duration.ofMillis(4500);

    /**
     * Rates are for a second. Records are the whole cluster's, and bytes those of this node's broker, if it has one.
     */
    public record Point(
            long millis,
            double produced,
            double consumed,
            @Nullable Long lag,
            @Nullable Double bytesIn,
            @Nullable Double bytesOut) {}

    private final Deque<Point> points = new ArrayDeque<>();
    private long addedMillis;
    private Optional<Long> bytesIn = Optional.empty();
    private Optional<Long> bytesOut = Optional.empty();

    /** The first census has no rates and makes no point, nor does one that comes soon after another. */
    synchronized void add(Census census) {
        if (census.millis() - addedMillis < FINEST.toMillis()) {
            return;
        }
        double seconds = (census.millis() - addedMillis) / 1000.0;
        Optional<Long> in = count("BytesInPerSec");
        Optional<Long> out = count("BytesOutPerSec");
        List<Census.Group> groups = census.groups().values().stream()
                .filter(group -> !Internal.isGroup(group.name()))
                .toList();
        if (addedMillis > 0) {
            points.add(new Point(
                    census.millis(),
                    census.topics().values().stream()
                            .filter(topic -> !Internal.isHousekeeping(topic.name()))
                            .mapToDouble(Census.Topic::rate)
                            .sum(),
                    groups.stream().mapToDouble(Census.Group::rate).sum(),
                    census.whole()
                            ? Long.valueOf(groups.stream()
                                    .mapToLong(group -> group.lagIn(topic -> true))
                                    .sum())
                            : null,
                    rate(bytesIn, in, seconds),
                    rate(bytesOut, out, seconds)));
        }
        points.removeIf(point -> census.millis() - point.millis() > KEPT.toMillis());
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
