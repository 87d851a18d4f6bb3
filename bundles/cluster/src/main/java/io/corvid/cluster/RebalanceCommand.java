package io.corvid.cluster;

import static java.util.stream.Collectors.toCollection;

import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.cluster.move.Job;
import io.corvid.cluster.move.Progress;
import io.corvid.cluster.move.Wish;
import io.corvid.cluster.plan.Goal;
import io.corvid.cluster.plan.Plan;
import io.corvid.cluster.plan.Planner;
import io.corvid.cluster.state.Snapshot;
import io.corvid.cluster.state.Surveyor;
import io.corvid.credentials.Nouns;
import io.corvid.credentials.Options;
import io.corvid.credentials.event.EventType;
import io.corvid.transfer.cluster.ClusterException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code corvid cluster rebalance}. It plans and stores a job, which the cluster carries out, and watches it. */
record RebalanceCommand(ClusterComponent cluster, Invocation user) {
    private static final Duration POLL = Duration.ofSeconds(1);

    /** What {@code --json} prints. A dry run has no progress, and a job that ran already no plan. */
    record Report(@Nullable Plan plan, @Nullable Progress progress) {}

    void run() throws CommandException, IOException, InterruptedException {
        Job running = cluster.jobs().latest().filter(Job::isRunning).orElse(null);
        if (Options.isOn(user, "status")) {
            Progress progress = progress();
            ClusterCommand.print(user, progress, List.of(progress.sentence() + "."));
        } else if (Options.isOn(user, "cancel") && running == null) {
            throw new CommandException("No rebalance is running.");
        } else if (running == null) {
            begin();
        } else {
            steer(running);
            follow(null);
        }
    }

    private Set<Integer> brokers(String option) {
        return Options.option(user, option).stream().map(Integer::valueOf).collect(toCollection(TreeSet::new));
    }

    private void begin() throws CommandException, IOException, InterruptedException {
        user.progress("Planning");
        Surveyor surveyor = cluster.surveyor();
        Snapshot snapshot = surveyor.snapshot();
        Goal goal = goal(snapshot);
        Plan plan = Planner.plan(
                snapshot,
                surveyor.disks(snapshot.brokers().keySet().stream()
                        .filter(snapshot::isLive)
                        .toList()),
                goal);
        boolean dry = Options.isOn(user, "dry-run");
        if (!user.wantsJson()) {
            PlanText.lines(plan, goal, dry).forEach(user::print);
        }
        boolean idle = plan.findsReached(goal)
                && goal.drained()
                        .equals(cluster.jobs()
                                .latest()
                                .map(job -> job.goal().drained())
                                .orElse(Set.of()));
        if (dry || idle) {
            ClusterCommand.print(user, new Report(plan, null), List.of());
            return;
        }
        String cause = goal.isDrain() ? "the drain of " + Nouns.list("broker", goal.draining()) : "an even load";
        long throttle = Options.number(user, "throttle").orElse(cluster.throttle());
        ClusterCommand.audited(
                user, Job.act(cause, goal, throttle, plan), () -> cluster.jobs().start(cause, goal, throttle, plan));
        follow(plan);
    }

    private Goal goal(Snapshot snapshot) throws CommandException, IOException {
        ClusterCommand.requireController(snapshot);
        Set<Integer> draining = brokers("drain");
        for (int broker :
                Stream.concat(draining.stream(), brokers("fill").stream()).toList()) {
            if (!snapshot.brokers().containsKey(broker)) {
                throw new CommandException("There is no broker " + broker + ". The cluster has "
                        + Nouns.list("broker", snapshot.brokers().keySet()) + ".");
            }
        }
        Set<Integer> drained = cluster.jobs().drained(snapshot.nodes());
        drained.removeAll(brokers("fill"));
        drained.addAll(draining);
        return new Goal(draining, drained);
    }

    /** The same command again takes up the watch. */
    private void steer(Job running) throws CommandException, IOException {
        boolean cancel = Options.isOn(user, "cancel");
        boolean differs = Options.isOn(user, "dry-run")
                || (!brokers("drain").isEmpty()
                        && !brokers("drain").equals(running.goal().draining()))
                || (!brokers("fill").isEmpty() && running.goal().isDrain())
                || !Collections.disjoint(brokers("fill"), running.goal().drained());
        if (differs) {
            throw new CommandException(
                    "A rebalance is running, for " + running.cause() + ". Wait for it, or end it with --cancel.");
        }
        Wish before = cluster.jobs().wishFor(running);
        Wish wish = new Wish(
                running.id(),
                cancel || before.cancel(),
                Options.number(user, "throttle").orElse(before.throttle()));
        if (!wish.equals(before)) {
            ClusterCommand.audited(
                    user,
                    (cancel ? EventType.CLUSTER_REBALANCE_CANCEL : EventType.CLUSTER_REBALANCE_THROTTLE)
                            .on(running.cause())
                            .with("throttle", wish.throttle()),
                    () -> cluster.jobs().wish(wish));
        }
    }

    private void follow(@Nullable Plan plan) throws CommandException, IOException, InterruptedException {
        while (!Options.isOn(user, "no-wait")
                && cluster.jobs().latest().filter(Job::isRunning).isPresent()) {
            Instant begun = Instant.now();
            user.progress(sentence());
            Thread.sleep(POLL.plus(Duration.between(begun, Instant.now())).toMillis());
        }
        Progress progress = progress();
        boolean wanted = progress.stage().matches("running|done") || Options.isOn(user, "cancel");
        ClusterCommand.print(user, new Report(plan, progress), wanted ? List.of(progress.sentence() + ".") : List.of());
        if (!wanted) {
            throw new CommandException(progress.sentence() + ".");
        }
    }

    private String sentence() throws IOException {
        try {
            return progress().sentence();
        } catch (ClusterException e) {
            return "It goes on, but " + e.getMessage();
        }
    }

    private Progress progress() throws IOException {
        Job job = cluster.jobs().latest().orElse(null);
        return job == null ? Progress.NONE : Progress.of(job, cluster.jobs(), cluster.surveyor());
    }
}
