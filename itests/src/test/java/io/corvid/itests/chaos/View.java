package io.corvid.itests.chaos;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/** The records that one reader saw, in the order in which it saw them. */
final class View {
    enum Source {
        /** A consumer of committed records, while the faults happen. It may stop anywhere. */
        LIVE,
        /** A consumer of committed records that drains every partition afterwards. */
        FINAL,
        /** One replica's files, which hold aborted records too. */
        DISK
    }

    record Seen(long offset, long number) {}

    final String name;
    final Source source;

    private final Map<TopicPartition, List<Seen>> records = new LinkedHashMap<>();

    View(String name, Source source) {
        this.name = name;
        this.source = source;
    }

    /** For one thread, and only until the check. */
    View saw(TopicPartition partition, long offset, long number) {
        records.computeIfAbsent(partition, unused -> new ArrayList<>()).add(new Seen(offset, number));
        return this;
    }

    Map<TopicPartition, List<Seen>> records() {
        return records;
    }

    Set<Long> numbers() {
        return records.values().stream().flatMap(List::stream).map(Seen::number).collect(toSet());
    }
}
