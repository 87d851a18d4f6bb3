package io.corvid.s3.archive.restore;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides a restored topic's settings. Those that would alter, refuse or remove old records come last. */
final class TopicSettings {
    /** The most that a broker takes in one request, unless it is told otherwise. */
    static final int LARGEST_RECORD = 100 << 20;

    /** What stands in for them until then. */
    static final Map<String, String> WORKING = Map.of(
            "message.timestamp.type", "CreateTime",
            "message.timestamp.before.max.ms", Long.toString(Long.MAX_VALUE),
            "message.timestamp.after.max.ms", Long.toString(Long.MAX_VALUE),
            "retention.ms", "-1",
            "retention.bytes", "-1",
            "cleanup.policy", "delete",
            "max.message.bytes", Integer.toString(LARGEST_RECORD));

    private static final String IN_SYNC = "min.insync.replicas";

    private TopicSettings() {}

    /** Those that hold from the start. Throttles name the replicas of another cluster. */
    static Map<String, String> early(Map<String, String> wanted, int replicas) {
        Map<String, String> early = new TreeMap<>(wanted);
        early.keySet().removeIf(key -> WORKING.containsKey(key) || key.endsWith(".replication.throttled.replicas"));
        early.computeIfPresent(
                IN_SYNC, (key, least) -> numberIn(least).orElse(0) > replicas ? Integer.toString(replicas) : least);
        return early;
    }

    /** Null leaves a setting to the broker. */
    static Map<String, @Nullable String> late(Map<String, String> wanted) {
        Map<String, @Nullable String> late = new TreeMap<>();
        WORKING.keySet().forEach(key -> late.put(key, wanted.get(key)));
        return late;
    }

    /** @param effective with the brokers' defaults */
    static Optional<String> retentionWarning(Plan.Topic topic, Map<String, String> effective, long now) {
        if (!effective.getOrDefault("cleanup.policy", "delete").contains("delete")) {
            return Optional.empty();
        }
        long age = numberIn(effective.get("retention.ms")).orElse(-1);
        long old = topic.steps()
                .filter(step -> age >= 0 && step.piece().latest() < now - age)
                .mapToLong(Stretch.Step::count)
                .sum();
        if (old > 0) {
            return Optional.of("Retention will delete records of " + topic.name() + " at once: at least " + old + " of "
                    + topic.total() + " are older than its retention.ms=" + age
                    + ". To keep them, restore with --set retention.ms=-1.");
        }
        long most = numberIn(effective.get("retention.bytes")).orElse(-1);
        return topic.partitions().stream()
                .filter(stretch -> most >= 0
                        && stretch.steps().stream()
                                        .mapToLong(Stretch.Step::size)
                                        .sum()
                                > most)
                .findFirst()
                .map(stretch -> "Retention will delete records of " + topic.name() + " at once: its partition "
                        + stretch.log().partition() + " is larger than retention.bytes=" + most
                        + ". To keep them, restore with --set retention.bytes=-1.");
    }

    private static OptionalLong numberIn(@Nullable String text) {
        return text != null && text.strip().matches("-?\\d{1,18}")
                ? OptionalLong.of(Long.parseLong(text.strip()))
                : OptionalLong.empty();
    }
}
