package io.corvid.mirror.position;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A source's mirrored topics and its groups, at one time. The last one is kept on the target, for when the source is
 * gone.
 */
public record Survey(Head head, Map<String, Topic> topics, Map<String, Group> groups) {
    /**
     * What concerns the whole source.
     *
     * @param returnedAt when its readers last came back from the target by a failover, or 0
     */
    public record Head(String clusterId, long time, long returnedAt) {}

    /** The partitions are in order. */
    public record Topic(String id, List<Partition> partitions) {}

    /**
     * One partition of the source.
     *
     * @param end the offset after its last record
     * @param coveredAt the time of the last survey all of whose records are mirrored, or 0 if that is this one
     */
    public record Partition(long start, long end, long coveredAt) {}

    /**
     * A consumer group.
     *
     * @param active whether it has members on the source
     * @param trouble why its offsets could not be read
     */
    public record Group(
            boolean active, List<Place> places, @Nullable String trouble) {}

    /** A group's offset in a partition of the source, and the best translation that it has had. */
    public record Place(
            String topic,
            int partition,
            long offset,
            @Nullable Landing landing) {}

    /**
     * A position in a topic of the target.
     *
     * @param epoch of the trail that it was found by
     */
    public record Landing(String topic, Position position, long epoch) {}
}
