package io.corvid.registry.model;

import io.corvid.registry.format.Direction;
import java.util.List;

/** A compatibility level. */
public enum Level {
    NONE,
    BACKWARD,
    BACKWARD_TRANSITIVE,
    FORWARD,
    FORWARD_TRANSITIVE,
    FULL,
    FULL_TRANSITIVE;

    public List<Direction> directions() {
        return switch (this) {
            case NONE -> List.of();
            case BACKWARD, BACKWARD_TRANSITIVE -> List.of(Direction.BACKWARD);
            case FORWARD, FORWARD_TRANSITIVE -> List.of(Direction.FORWARD);
            case FULL, FULL_TRANSITIVE -> List.of(Direction.BACKWARD, Direction.FORWARD);
        };
    }

    /** Whether every live version counts, and not just the latest. */
    public boolean isTransitive() {
        return this == BACKWARD_TRANSITIVE || this == FORWARD_TRANSITIVE || this == FULL_TRANSITIVE;
    }
}
