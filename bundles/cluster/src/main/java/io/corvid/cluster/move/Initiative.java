package io.corvid.cluster.move;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.api.command.CommandException;
import io.corvid.cluster.plan.Plan;
import io.corvid.cluster.plan.Planner;
import io.corvid.cluster.state.Snapshot;
import io.corvid.cluster.state.Surveyor;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the jobs for which {@link Automation} sees an occasion. It is for one thread. */
public final class Initiative {
    private static final Logger LOG = LoggerFactory.getLogger(Initiative.class);
    private static final Duration LOOK = Duration.ofSeconds(5);

    private final Automation automation;
    private final long throttle;
    private final AuditLog audit;
    private Instant nextLook = Instant.MIN;
    private String refused = "";

    public Initiative(Automation automation, long throttle, AuditLog audit) {
        this.automation = automation;
        this.throttle = throttle;
        this.audit = audit;
    }

    void pause() {
        automation.forget();
    }

    void look(Surveyor surveyor, Jobs jobs, Set<Integer> live) throws IOException {
        Instant now = Instant.now();
        if (now.isBefore(nextLook)) {
            return;
        }
        Snapshot cluster = surveyor.snapshot();
        nextLook = now.plus(LOOK).plus(Duration.between(now, Instant.now()).multipliedBy(20));
        Automation.Occasion occasion =
                automation.observe(cluster, jobs.drained(cluster.nodes()), now).orElse(null);
        Job latest = jobs.latest().orElse(null);
        if (occasion == null || cluster.quorum().isLost() || (latest != null && !mayFollow(latest, occasion, live))) {
            return;
        }
        try {
            Plan plan = Planner.plan(cluster, surveyor.disks(live), occasion.goal());
            if (latest != null && latest.isRunning()) {
                LOG.warn(
                        "The rebalance for {} is cancelled, to make way for one for {}",
                        latest.cause(),
                        occasion.cause());
                jobs.wish(new Wish(latest.id(), true, latest.throttle()));
            } else if (!plan.moves().isEmpty()) {
                start(jobs, occasion, plan);
            }
        } catch (CommandException e) {
            if (!refused.equals(occasion.cause())) {
                LOG.warn("No rebalance can make up for {}. {}", occasion.cause(), e.getMessage());
            }
            refused = occasion.cause();
        }
    }

    /**
     * A running job may wait for ever for a broker that is lost, and so makes way for its drain. What a user has
     * cancelled, or what has failed, is not begun again until another job has run.
     */
    static boolean mayFollow(Job latest, Automation.Occasion occasion, Set<Integer> live) {
        return latest.isRunning()
                ? occasion.goal().draining().stream()
                        .anyMatch(broker -> !live.contains(broker)
                                && !latest.goal().draining().contains(broker))
                : latest.stage() == Job.Stage.DONE || !latest.cause().equals(occasion.cause());
    }

    private void start(Jobs jobs, Automation.Occasion occasion, Plan plan) throws IOException {
        Act act = Job.act(occasion.cause(), occasion.goal(), throttle, plan).by(AuditLog.NODE, "rebalancer");
        AuditLog.Entry entry = audit.begin(List.of(act)).join();
        Act ended = act;
        try {
            jobs.start(occasion.cause(), occasion.goal(), throttle, plan);
            ended = act.ended(Outcome.SUCCESS, null);
            LOG.info("A rebalance has begun, for {}", occasion.cause());
        } finally {
            entry.finish(List.of(ended));
        }
    }
}
