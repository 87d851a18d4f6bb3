package io.corvid.registry.json;

/** The work that one job may still do. It counts steps and not time, so every node gives the same answer. */
final class Budget {
    static final class ExhaustedException extends RuntimeException {
        private static final long serialVersionUID = 1;

        ExhaustedException() {
            super(null, null, false, false);
        }
    }

    private final int maxDepth;
    private long steps;
    private int depth;

    Budget(long steps, int maxDepth) {
        this.steps = steps;
        this.maxDepth = maxDepth;
    }

    void spend(long cost) {
        steps -= cost;
        if (steps < 0) {
            throw new ExhaustedException();
        }
    }

    void descend() {
        if (++depth > maxDepth) {
            throw new ExhaustedException();
        }
    }

    void ascend() {
        depth--;
    }
}
