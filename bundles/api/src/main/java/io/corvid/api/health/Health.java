package io.corvid.api.health;

import static java.util.Objects.requireNonNull;

/** The answer of a {@link HealthCheck}: a state, and a line for people that holds no secret. */
public final class Health {
    /** Whether a bundle serves. */
    public enum State {
        /** It serves. */
        READY,
        /** It serves, but something needs attention. The node counts as ready. */
        DEGRADED,
        /** It does not serve yet, and needs no help. */
        STARTING,
        /** It will not serve until someone acts. */
        FAILED
    }

    private final State state;
    private final String detail;

    private Health(State state, String detail) {
        this.state = state;
        this.detail = requireNonNull(detail);
    }

    /** The bundle serves; the detail says what or where. */
    public static Health ready(String detail) {
        return new Health(State.READY, detail);
    }

    /** The bundle serves; the detail says what is wrong all the same. */
    public static Health degraded(String detail) {
        return new Health(State.DEGRADED, detail);
    }

    /** The bundle does not serve yet; the detail says what it waits for. */
    public static Health starting(String detail) {
        return new Health(State.STARTING, detail);
    }

    /** The bundle cannot serve; the detail gives the cause and the remedy. */
    public static Health failed(String detail) {
        return new Health(State.FAILED, detail);
    }

    public State state() {
        return state;
    }

    public String detail() {
        return detail;
    }

    @Override
    public String toString() {
        return state + ": " + detail;
    }
}
