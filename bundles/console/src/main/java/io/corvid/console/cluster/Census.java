package io.corvid.console.cluster;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The whole cluster at one moment. Counts of records are differences of offsets, and so estimates.
 *
 * @param quorum null if the controllers did not answer
 * @param gaps what could not be found out, as sentences
 * @param whole whether it has the offsets of every partition and of every group
 */
public record Census(
        long millis,
        List<Broker> brokers,
        @Nullable Quorum quorum,
        NavigableMap<String, Topic> topics,
        NavigableMap<String, Group> groups,
        List<String> gaps,
        boolean whole) {

    /** One that is not up is registered, and out of touch with the controller. */
    public record Broker(
            int id, String address, @Nullable String rack, boolean up, int leaders, int replicas, List<Disk> disks) {}

    /** The sizes are -1 where the broker does not tell them. */
    public record Disk(String path, boolean online, long freeBytes, long totalBytes) {}

    /** The controllers. */
    public record Quorum(int leader, long epoch, List<Voter> voters) {}

    /** Its lag is in records of the metadata log. */
    public record Voter(int id, long lag, boolean inTouch) {}

    /** How many of a topic's partitions have each fault. */
    public record Faults(int offline, int underMinIsr, int underReplicated) {}

    /**
     * One topic.
     *
     * @param bytes of all replicas
     * @param rate in records a second
     */
    public record Topic(
            String name, int partitions, int replicas, Faults faults, long records, long bytes, double rate) {}

    /** The lag is by topic, and counts only partitions with a commit. */
    public record Group(String name, String type, String state, Map<String, Long> lag, double rate) {
        public long lagIn(Predicate<String> topics) {
            return lag.entrySet().stream()
                    .filter(each -> topics.test(each.getKey()))
                    .mapToLong(Map.Entry::getValue)
                    .sum();
        }
    }
}
