package io.corvid.itests.chaos;

/** A change that was asked for. Unless it was acknowledged, it may or may not have been made. */
final class Attempt {
    final Change change;

    private volatile boolean acknowledged;

    Attempt(Change change) {
        this.change = change;
    }

    void acknowledge() {
        acknowledged = true;
    }

    boolean isAcknowledged() {
        return acknowledged;
    }
}
