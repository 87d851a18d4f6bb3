package io.corvid.cluster.move;

import io.corvid.api.cluster.Membership;
import io.corvid.cluster.state.Surveyor;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Drives the cluster's job while this node is the live broker of Corvid's with the lowest id. It is for one thread. */
public final class Conductor {
    /** For the last conductor to notice, and to end its step. */
    private static final Duration HANDOVER = Duration.ofSeconds(10);

    private final Surveyor surveyor;
    private final Jobs jobs;
    private final Optional<Initiative> initiative;
    private @Nullable Round round;
    private Instant lastFollowed = Instant.now();

    public Conductor(Surveyor surveyor, Jobs jobs, Optional<Initiative> initiative) {
        this.surveyor = surveyor;
        this.jobs = jobs;
        this.initiative = initiative;
    }

    /** With nothing to do, it makes no connection. */
    public void step() throws IOException {
        Membership members = surveyor.members();
        Job job = jobs.latest()
                .filter(latest -> latest.isRunning()
                        || !Collections.disjoint(latest.ledger().rates().keySet(), members.nodes()))
                .orElse(null);
        if (job == null && initiative.isEmpty()) {
            return;
        }
        Set<Integer> live = surveyor.liveBrokers();
        Set<Integer> stock = members.stockNodes();
        if (!live.stream().filter(broker -> !stock.contains(broker)).findFirst().equals(Optional.of(members.self()))) {
            round = null;
            lastFollowed = Instant.now();
            initiative.ifPresent(Initiative::pause);
        } else if (job != null && job.isRunning()) {
            conduct(job, live);
        } else if (job != null && !Collections.disjoint(job.ledger().rates().keySet(), live)) {
            jobs.update(job, job.with(new Throttles(surveyor, List.of()).restoreRates(job.ledger(), live)));
        } else if (initiative.isPresent()) {
            initiative.get().look(surveyor, jobs, live);
        }
    }

    private void conduct(Job job, Set<Integer> live) throws IOException {
        if (round == null && job.ledger().open() && Instant.now().isBefore(lastFollowed.plus(HANDOVER))) {
            return;
        }
        round = round != null && round.isOf(job) ? round : new Round(surveyor, jobs, job);
        round.step(live);
        if (initiative.isPresent()) {
            initiative.get().look(surveyor, jobs, live);
        }
    }
}
