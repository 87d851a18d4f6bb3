package io.corvid.cluster.plan;

import java.util.List;
import org.apache.kafka.common.TopicPartition;

/**
 * The way to a goal.
 *
 * @param pinned the partitions that cannot move at present: offline, being reassigned, or with a replica that is down
 */
public record Plan(List<Move> moves, List<Share> before, List<Share> after, List<TopicPartition> pinned) {
    /** What a broker holds. */
    public record Share(int broker, String rack, int replicas, int leaders, long bytes) {}

    /** Whether the cluster is at the goal already. */
    public boolean findsReached(Goal goal) {
        return moves.isEmpty() && !fallsShortOf(goal);
    }

    /** Whether a broker that is to be emptied will still hold something. */
    public boolean fallsShortOf(Goal goal) {
        return after.stream()
                .anyMatch(share -> share.replicas() > 0 && goal.draining().contains(share.broker()));
    }
}
