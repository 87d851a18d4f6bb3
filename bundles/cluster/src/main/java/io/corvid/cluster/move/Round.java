package io.corvid.cluster.move;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.corvid.api.command.CommandException;
import io.corvid.cluster.plan.Move;
import io.corvid.cluster.plan.Plan;
import io.corvid.cluster.plan.Planner;
import io.corvid.cluster.state.Surveyor;
import io.corvid.transfer.cluster.ClusterException;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.NoReassignmentInProgressException;

/** Takes a job's present round a step further each time that it is asked. Each step can be repeated. */
final class Round {
    /** A broker's view may lag behind the controller's, so a round ends only when it looks over twice. */
    private static final int LOOKS_TO_END = 2;

    private final Surveyor surveyor;
    private final Jobs jobs;
    private final Throttles throttles;
    private Job job;
    private int looksOver;

    Round(Surveyor surveyor, Jobs jobs, Job job) {
        this.surveyor = surveyor;
        this.jobs = jobs;
        this.job = job;
        throttles = new Throttles(surveyor, job.moves());
    }

    boolean isOf(Job stored) {
        return job.equals(stored);
    }

    void step(Set<Integer> live) throws IOException {
        Wish wish = jobs.wishFor(job);
        if (wish.cancel()) {
            end(Job.Stage.CANCELLED, "", live);
            return;
        }
        if (!job.ledger().covers(wish.throttle())) {
            store(job.with(throttles.open(job.ledger(), wish.throttle())));
        }
        try {
            advance(wish.throttle(), live);
        } catch (ClusterException e) {
            if (e.isUnanswered()) {
                throw e;
            }
            end(Job.Stage.FAILED, e.getMessage(), live);
        } catch (CommandException e) {
            end(Job.Stage.FAILED, e.getMessage().replaceFirst("\\.$", ""), live);
        }
    }

    private void advance(long throttle, Set<Integer> live) throws IOException, CommandException {
        Standing standing = standing(surveyor, job);
        List<Move> next = standing.next(live);
        throttles.setRates(job.ledger(), throttle, live);
        throttles.list(job.ledger(), standing.toThrottle(next));
        reassign(next, move -> Optional.of(new NewPartitionReassignment(move.to())));
        new Elections(surveyor.cluster()).hold(standing.toElect());
        looksOver = standing.isOver() ? looksOver + 1 : 0;
        if (looksOver >= LOOKS_TO_END) {
            goOn(live);
        }
    }

    static Standing standing(Surveyor surveyor, Job job) throws IOException {
        return Standing.of(
                job.moves(),
                surveyor.partitions(job.moves().stream().map(Move::topic).collect(toSet()), true));
    }

    /** A drain looks again, since new topics may have come to its brokers. */
    private void goOn(Set<Integer> live) throws IOException, CommandException {
        Plan plan = job.continues() || job.goal().isDrain()
                ? Planner.plan(surveyor.snapshot(), surveyor.disks(live), job.goal())
                : null;
        if (plan == null || plan.findsReached(job.goal())) {
            end(Job.Stage.DONE, "", live);
        } else if (!plan.moves().isEmpty() || !job.moves().isEmpty()) {
            jobs.update(job, job.withRound(plan));
        }
    }

    /** What the cluster refuses to undo is named, and does not keep the rest from being undone. */
    private void end(Job.Stage stage, String failure, Set<Integer> live) throws IOException {
        Set<String> troubles = new LinkedHashSet<>(failure.isEmpty() ? List.of() : List.of(failure));
        if (job.ledger().open()) {
            refusalOf(() -> reassign(standing(surveyor, job).flying(), move -> Optional.empty()))
                    .ifPresent(troubles::add);
            refusalOf(() -> throttles.list(job.ledger(), Map.of())).ifPresent(troubles::add);
        }
        refusalOf(() -> store(job.with(throttles.restoreRates(job.ledger(), live))))
                .ifPresent(troubles::add);
        store(job.ended(stage, String.join("; ", troubles)));
    }

    private interface Step {
        void take() throws IOException;
    }

    private static Optional<String> refusalOf(Step step) throws IOException {
        try {
            step.take();
            return Optional.empty();
        } catch (ClusterException e) {
            if (e.isUnanswered()) {
                throw e;
            }
            return Optional.of(e.getMessage());
        }
    }

    private void reassign(List<Move> moves, Function<Move, Optional<NewPartitionReassignment>> order)
            throws IOException {
        if (!moves.isEmpty()) {
            Map<TopicPartition, Optional<NewPartitionReassignment>> orders =
                    moves.stream().collect(toMap(Move::id, order));
            surveyor.cluster()
                    .demandEach(
                            "reassign partitions",
                            admin -> admin.alterPartitionReassignments(orders).values(),
                            NoReassignmentInProgressException.class);
        }
    }

    private void store(Job changed) throws IOException {
        jobs.update(job, changed);
        job = changed;
    }
}
