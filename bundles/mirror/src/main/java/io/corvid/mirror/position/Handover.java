package io.corvid.mirror.position;

/**
 * Where, after a failover, the target's own records begin in a topic that kept its name. The way back starts there.
 *
 * @param topicId the target's
 */
public record Handover(String topicId, long offset) {
    /** Whether the mirror alone has written on from here, as when nobody followed a rehearsal. */
    public boolean isOvertakenBy(Trail trail) {
        Run newest = trail.runs().get(trail.runs().size() - 1);
        return newest.target() <= offset;
    }

    /** Copies that have crossed since may lie behind the target's own records, which a reader must not pass over. */
    Position limit(Position position, long sourceOffset, Trail trail) {
        if (position.offset() <= offset || isOvertakenBy(trail)) {
            return position;
        }
        long crossedBefore = trail.backward(offset).map(Position::offset).orElse(0L);
        return new Position(offset, Math.max(0, sourceOffset - crossedBefore));
    }
}
