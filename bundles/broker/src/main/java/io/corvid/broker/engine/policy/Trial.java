package io.corvid.broker.engine.policy;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.utils.Utils;

/**
 * Takes one partition's batch through its topic's policies, in their order. Corvid's own are asked on the caller's
 * thread; whatever has to wait holds no thread. One thread at a time works on it.
 */
final class Trial {
    /** As long as a request waits for an authorizer. */
    private static final Duration LIMIT = Duration.ofSeconds(10);

    private final String topic;
    private final Assignment assignment;
    private final long receivedNanos;
    private final PolicyServices services;
    private final Executor later;
    private final CompletableFuture<Finding> outcome = new CompletableFuture<>();
    private MemoryRecords records;
    private boolean copied;
    private int passed;

    Trial(
            String topic,
            Assignment assignment,
            MemoryRecords records,
            long receivedNanos,
            PolicyServices services,
            Executor later) {
        this.topic = topic;
        this.assignment = assignment;
        this.records = records;
        this.receivedNanos = receivedNanos;
        this.services = services;
        this.later = later;
    }

    /** The future never fails. */
    CompletableFuture<Finding> begin() {
        next();
        return outcome;
    }

    private void next() {
        if (passed == assignment.policies().size()) {
            outcome.complete(Finding.ACCEPTED);
            return;
        }
        CompletableFuture<Boolean> change = services.nextChange();
        Enforcer policy = services.find(assignment.policies().get(passed));
        if (policy == null) {
            after(change, new CompletableFuture<>(), new Finding.Missing());
        } else if (policy.isBuiltIn()) {
            conclude(change, inspect(policy));
        } else {
            keepRecords();
            policy.submit(() -> inspect(policy)).thenAcceptAsync(finding -> conclude(change, finding), later);
        }
    }

    private Finding inspect(Enforcer policy) {
        RecordCursor record = new RecordCursor(topic, assignment.options(), receivedNanos);
        return new Inspection(policy.name(), policy, record, receivedNanos + LIMIT.toNanos()).of(records);
    }

    private void conclude(CompletableFuture<Boolean> change, Finding finding) {
        if (change.isDone()) {
            // The policy may have been stopped while it was asked, and then its word counts for nothing.
            next();
        } else if (finding instanceof Finding.Accepted) {
            passed++;
            next();
        } else if (finding instanceof Finding.Later wait) {
            after(
                    change,
                    wait.ready(),
                    new Finding.Undecided("The policy " + wait.policy() + " cannot get what it needs at present."));
        } else {
            outcome.complete(finding);
        }
    }

    /** Goes on when the policy is ready, or when it may have come or been replaced. */
    private void after(CompletableFuture<Boolean> change, CompletableFuture<Boolean> ready, Finding otherwise) {
        if (!services.isWorthWaitingFor()) {
            // On this error a client asks who leads now. It would else learn that only when its connection closes.
            outcome.complete(new Finding.Undecided(Errors.NOT_LEADER_OR_FOLLOWER, "The broker is stopping."));
            return;
        }
        long left = receivedNanos + LIMIT.toNanos() - System.nanoTime();
        if (left <= 0) {
            outcome.complete(otherwise);
            return;
        }
        keepRecords();
        // Unlike a plain dependent, this leaves nothing behind in the future that did not complete.
        CompletableFuture.anyOf(change, ready.completeOnTimeout(false, left, NANOSECONDS))
                .thenAcceptAsync(
                        inTime -> {
                            ready.complete(false); // Ends its timer.
                            if (inTime.equals(true)) {
                                next();
                            } else {
                                outcome.complete(otherwise);
                            }
                        },
                        later);
    }

    /** A request's memory is pooled, and another thread may still be reading when it has been answered. */
    private void keepRecords() {
        if (!copied) {
            copied = true;
            records = MemoryRecords.readableRecords(ByteBuffer.wrap(Utils.toArray(records.buffer())));
        }
    }
}
