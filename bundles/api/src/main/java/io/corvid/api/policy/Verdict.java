package io.corvid.api.policy;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A record policy's answer. A reason goes to the producer and into the audit journal, so it quotes no record. */
public final class Verdict {
    private static final CompletionStage<?> NOW = CompletableFuture.completedStage(true);

    public static final Verdict ACCEPT = new Verdict(Kind.ACCEPT, "", NOW);

    /** What a policy says. */
    public enum Kind {
        ACCEPT,
        REFUSE,
        UNDECIDED,
        LATER
    }

    private final Kind kind;
    private final String reason;
    private final CompletionStage<?> ready;

    private Verdict(Kind kind, String reason, CompletionStage<?> ready) {
        this.kind = kind;
        this.reason = requireNonNull(reason);
        this.ready = requireNonNull(ready);
    }

    /** The record's whole batch gets INVALID_RECORD, which producers take as final. */
    public static Verdict refuse(String reason) {
        return new Verdict(Kind.REFUSE, reason, NOW);
    }

    /** It cannot be told at present. Nothing of the batch is stored, and the producer tries again. */
    public static Verdict undecided(String reason) {
        return new Verdict(Kind.UNDECIDED, reason, NOW);
    }

    /**
     * The batch is shown again when {@code ready} completes, and its connection waits meanwhile. It is undecided if
     * that fails, or if ten seconds have passed since the request came.
     */
    public static Verdict later(CompletionStage<?> ready) {
        return new Verdict(Kind.LATER, "", ready);
    }

    public Kind kind() {
        return kind;
    }

    /** Empty unless it refuses or is undecided. */
    public String reason() {
        return reason;
    }

    /** Already complete unless the kind is {@link Kind#LATER}. */
    public CompletionStage<?> ready() {
        return ready;
    }

    @Override
    public String toString() {
        return reason.isEmpty() ? kind.toString() : kind + ": " + reason;
    }
}
