package io.corvid.itests.chaos;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** How long the numbered records waited, second by second. */
final class Availability {
    static final long PATIENCE_MILLIS = 2000;

    private final NavigableMap<Long, List<Send>> sendsByTime;
    private final int partitions;

    Availability(Collection<Send> sends, int partitions) {
        this.partitions = partitions;
        sendsByTime = sends.stream()
                .filter(send -> send.kind == Send.Kind.HONEST && send.transaction == null)
                .collect(groupingBy(send -> send.sentAt, TreeMap::new, toList()));
    }

    long longestWait(long from, long until) {
        return between(from, until).mapToLong(Send::waited).max().orElse(0);
    }

    /** The whole seconds of this span, each true if every partition was sent to, and all was acknowledged in time. */
    List<Boolean> seconds(long from, long until) {
        return LongStream.iterate(from, start -> start + 1000 <= until, start -> start + 1000)
                .mapToObj(start -> longestWait(start, start + 1000) <= PATIENCE_MILLIS
                        && between(start, start + 1000)
                                        .map(send -> send.partition)
                                        .distinct()
                                        .count()
                                == partitions)
                .toList();
    }

    private Stream<Send> between(long from, long until) {
        return sendsByTime.subMap(from, until).values().stream().flatMap(List::stream);
    }
}
