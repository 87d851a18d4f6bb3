package io.corvid.cluster.move;

import io.corvid.api.cluster.Documents;
import io.corvid.cluster.plan.Goal;
import io.corvid.cluster.plan.Plan;
import io.corvid.cluster.state.Stored;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The latest job, and what users wish of it. It is thread-safe. */
public final class Jobs {
    private final Stored<Job> job;
    private final Stored<Wish> wish;

    public Jobs(Documents documents) {
        job = new Stored<>(documents, "rebalance", Job.class);
        wish = new Stored<>(documents, "rebalance-wish", Wish.class);
    }

    public Optional<Job> latest() throws IOException {
        return job.read();
    }

    /** Those among the nodes that are to stay empty. */
    public Set<Integer> drained(Set<Integer> nodes) throws IOException {
        Set<Integer> drained =
                new TreeSet<>(latest().map(known -> known.goal().drained()).orElse(Set.of()));
        drained.retainAll(nodes);
        return drained;
    }

    public synchronized Job start(String cause, Goal goal, long throttle, Plan plan) throws IOException {
        Optional<Job> previous = latest();
        if (previous.filter(Job::isRunning).isPresent()) {
            throw new IOException("another rebalance has begun meanwhile");
        }
        Job next = Job.of(cause, goal, throttle, plan, previous);
        job.write(next);
        return next;
    }

    /** A conductor that is being replaced must not write over its successor. */
    void update(Job before, Job changed) throws IOException {
        if (!latest().equals(Optional.of(before))) {
            throw new IOException("another node has changed the rebalance");
        }
        job.write(changed);
    }

    public Wish wishFor(Job running) throws IOException {
        return wish.read()
                .filter(stored -> stored.job().equals(running.id()))
                .orElse(new Wish(running.id(), false, running.throttle()));
    }

    public void wish(Wish next) throws IOException {
        wish.write(next);
    }
}
