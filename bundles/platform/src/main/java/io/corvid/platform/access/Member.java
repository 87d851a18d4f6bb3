package io.corvid.platform.access;

import static java.util.Objects.requireNonNull;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Authorizer;
import io.corvid.api.access.Decision;
import io.corvid.api.access.UndecidedException;
import io.corvid.api.health.Health;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One authorizer in the chain, asked on the caller's thread. What it throws becomes a denial. */
class Member {
    private static final Logger LOG = LoggerFactory.getLogger(Member.class);
    private static final Duration BETWEEN_LOGS = Duration.ofMinutes(1);

    private final String name;
    private final Authorizer authorizer;
    private long faults;
    private String lastFault = "";
    private long nextLogNanos = System.nanoTime();

    Member(String name, Authorizer authorizer) {
        this.name = name;
        this.authorizer = authorizer;
    }

    final String name() {
        return name;
    }

    final boolean is(Authorizer service) {
        return authorizer == service;
    }

    boolean mayBlock() {
        return false;
    }

    boolean isHung() {
        return false;
    }

    List<Decision> ask(List<AccessRequest> requests) throws UndecidedException {
        List<Decision> decisions = new ArrayList<>(requests.size());
        for (AccessRequest request : requests) {
            decisions.add(decide(request));
        }
        return decisions;
    }

    final Decision decide(AccessRequest request) {
        try {
            return checked(requireNonNull(authorizer.authorize(request), "no decision"));
        } catch (Exception | Error e) {
            noteFault(e);
            // The message may hold anything, and the rule goes into audit events.
            return Decision.deny("it threw " + e.getClass().getName());
        }
    }

    Decision checked(Decision decision) {
        return decision;
    }

    private void noteFault(Throwable fault) {
        String text = fault.toString();
        boolean logs;
        synchronized (this) {
            faults++;
            lastFault = text;
            logs = System.nanoTime() - nextLogNanos >= 0;
            nextLogNanos = logs ? System.nanoTime() + BETWEEN_LOGS.toNanos() : nextLogNanos;
        }
        if (logs) {
            LOG.warn("The authorizer {} threw {}, so the request is denied", name, text, fault);
        }
    }

    synchronized Health health() {
        return faults == 0
                ? Health.ready("In the chain")
                : Health.degraded("Requests denied because it threw: " + faults + ". The last time: " + lastFault);
    }

    void close() {}
}
