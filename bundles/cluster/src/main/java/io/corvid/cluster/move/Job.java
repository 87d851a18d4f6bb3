package io.corvid.cluster.move;

import io.corvid.api.audit.Act;
import io.corvid.cluster.plan.Goal;
import io.corvid.cluster.plan.Move;
import io.corvid.cluster.plan.Plan;
import io.corvid.credentials.event.EventType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/**
 * A rebalance, the cluster's latest. Whoever starts it stores it, and from then on only the conductor does.
 *
 * @param cause for people, such as "the drain of broker 4"
 * @param marked the brokers that were not drained before it
 * @param throttle in bytes a second, for each broker
 * @param moves those of the present round
 * @param continues whether the plan had more than a round holds
 * @param ledger the throttles that it may have set
 * @param failure why it has failed, or what could not be undone
 */
public record Job(
        String id,
        String cause,
        Goal goal,
        Set<Integer> marked,
        long throttle,
        Stage stage,
        List<Move> moves,
        boolean continues,
        Ledger ledger,
        String failure) {
    /** They must fit in a document, which every node holds in memory. */
    private static final int MOST_MOVES = 10_000;

    /** How far it is. */
    public enum Stage {
        RUNNING,
        DONE,
        CANCELLED,
        FAILED
    }

    /** It takes over the throttles that the one before could not remove from brokers that were down. */
    public static Job of(String cause, Goal goal, long throttle, Plan plan, Optional<Job> previous) {
        Set<Integer> marked = new TreeSet<>(goal.drained());
        previous.ifPresent(earlier -> marked.removeAll(earlier.goal().drained()));
        Job job = new Job(
                UUID.randomUUID().toString(),
                cause,
                goal,
                marked,
                throttle,
                Stage.RUNNING,
                List.of(),
                false,
                previous.map(Job::ledger).orElse(Ledger.EMPTY),
                "");
        return plan.findsReached(goal) ? job.ended(Stage.DONE, "") : job.withRound(plan);
    }

    /** The audit event of its start. */
    public static Act act(String cause, Goal goal, long throttle, Plan plan) {
        return EventType.CLUSTER_REBALANCE
                .on(cause)
                .with("drain", List.copyOf(goal.draining()))
                .with("throttle", throttle)
                .with("partitions", plan.moves().size())
                .with("bytes", plan.moves().stream().mapToLong(Move::bytes).sum());
    }

    public boolean isRunning() {
        return stage == Stage.RUNNING;
    }

    Job withRound(Plan plan) {
        List<Move> first = plan.moves().stream().limit(MOST_MOVES).toList();
        return new Job(
                id,
                cause,
                goal,
                marked,
                throttle,
                stage,
                first,
                first.size() < plan.moves().size(),
                ledger.closed(),
                failure);
    }

    Job with(Ledger next) {
        return new Job(id, cause, goal, marked, throttle, stage, moves, continues, next, failure);
    }

    /** A broker whose drain was given up may get replicas again. */
    Job ended(Stage end, String why) {
        Set<Integer> drained = new TreeSet<>(goal.drained());
        drained.removeAll(end == Stage.DONE ? Set.of() : marked);
        return new Job(
                id,
                cause,
                new Goal(goal.draining(), drained),
                marked,
                throttle,
                end,
                List.of(),
                false,
                ledger.closed(),
                why);
    }
}
