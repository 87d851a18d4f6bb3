package io.corvid.registry.rest;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.api.access.Operation;
import io.corvid.api.access.Permissions;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Ruling;
import io.corvid.api.access.UndecidedException;
import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.registry.rules.Code;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.store.Deadline;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** A caller over HTTP, for whom the node's authorizers are asked. */
record Visitor(String principal, InetAddress address, Permissions permissions) implements Caller {
    /** As long as a Kafka request waits for an authorizer. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final long PAUSE_MILLIS = 20;

    @Override
    public List<Boolean> may(Operation operation, ResourceType type, List<String> resources) {
        Deadline deadline = Deadline.in(PATIENCE);
        while (true) {
            try {
                return permissions.decide(principal, address, operation, type, resources).stream()
                        .map(Ruling::allows)
                        .toList();
            } catch (UndecidedException e) {
                if (deadline.hasPassed() || Thread.currentThread().isInterrupted()) {
                    throw new Refusal(
                            Code.TIMED_OUT,
                            "An authorizer is missing or does not answer. Try again; the node's status says more.");
                }
                LockSupport.parkNanos(MILLISECONDS.toNanos(PAUSE_MILLIS));
            }
        }
    }

    @Override
    public Act sign(Act act) {
        return act.by(principal, address.getHostAddress());
    }

    @Override
    public CompletableFuture<AuditLog.Entry> announce(AuditLog audit, List<Act> acts) {
        return audit.begin(acts);
    }
}
