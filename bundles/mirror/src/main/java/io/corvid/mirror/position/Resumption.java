package io.corvid.mirror.position;

import io.corvid.transfer.cluster.Range;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides where a task takes a partition up, and notices what was lost meanwhile.
 *
 * @param stored the partition's offset as Connect keeps it, or an empty map
 * @param wayBack if the source was the target's standby
 */
public record Resumption(
        String topicId,
        Range source,
        Range target,
        Map<String, ?> stored,
        @Nullable WayBack wayBack) {
    // A stock MirrorMaker writes and reads only the first.
    private static final String OFFSET = "offset";
    private static final String TOPIC_ID = "topicId";
    private static final String EPOCH = "epoch";

    /**
     * What the opposite flow has left.
     *
     * @param handover before it the source has only what came from the target
     * @param crossedTo the target's offset before which all has come
     */
    public record WayBack(long handover, long crossedTo) {}

    /** What Connect is to keep once the record is on the target. */
    public static Map<String, Object> toStore(long offset, TrailWriter trail) {
        return Map.of(OFFSET, offset, TOPIC_ID, trail.topicId(), EPOCH, trail.epoch());
    }

    /** With {@code fromEnd}, what a partition held before it was first mirrored is left out. */
    public TrailWriter open(@Nullable Trail trail, boolean fromEnd, long now) {
        long handover = wayBack == null ? -1 : wayBack.handover();
        TrailWriter writer;
        if (trail == null) {
            long known = Math.max(storedNext(0), handover);
            writer = TrailWriter.begin(topicId, known >= 0 ? known : fromEnd ? source.end() : source.start(), target);
        } else if (trail.topicId().equals(topicId)) {
            long next = Math.max(Math.max(trail.copiedTo(), storedNext(trail.epoch())), handover);
            writer = TrailWriter.resume(trail, next, target.end(), now);
        } else {
            writer = TrailWriter.resume(trail, trail.copiedTo(), target.end(), now);
            writer.recreated(topicId, now);
        }
        if (writer.copiedTo() == handover) {
            stranded(trail, now).ifPresent(writer::note);
        }
        // With a leader's epoch, the consumer finds out where the logs part, which may be before the end.
        if (writer.copiedTo() < source.start()) {
            writer.trimmed(source.start(), now);
        } else if (writer.copiedTo() > source.end() && writer.leaderEpoch().isEmpty()) {
            writer.truncated(source.end(), now);
        }
        return writer;
    }

    /** What the target holds that neither flow has copied. */
    private Optional<Loss> stranded(@Nullable Trail trail, long now) {
        long known = trail == null ? target.start() : Math.max(target.start(), trail.targetEnd());
        return Optional.ofNullable(wayBack)
                .map(way -> new Loss(Loss.Kind.STRANDED, Math.max(known, way.crossedTo()), target.end(), now))
                .filter(loss -> loss.from() < loss.to());
    }

    /** -1 if there is none, or if it is of offsets that have since been given to other records. */
    private long storedNext(long epoch) {
        boolean sameTopic = !stored.containsKey(TOPIC_ID) || topicId.equals(stored.get(TOPIC_ID));
        long storedEpoch = stored.get(EPOCH) instanceof Number number ? number.longValue() : 0;
        return sameTopic && storedEpoch >= epoch && stored.get(OFFSET) instanceof Number offset
                ? offset.longValue() + 1
                : -1;
    }
}
