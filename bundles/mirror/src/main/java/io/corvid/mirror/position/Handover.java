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
}
