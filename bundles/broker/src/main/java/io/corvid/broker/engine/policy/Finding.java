package io.corvid.broker.engine.policy;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.protocol.Errors;

/** What became of one partition's batch. */
sealed interface Finding {
    Finding ACCEPTED = new Accepted();

    /** It may be appended. */
    record Accepted() implements Finding {}

    /** With the reason for each record that broke a policy, by its index. A fault of the whole batch has none. */
    record Refused(String reason, Map<Integer, String> records) implements Finding {}

    /** The producer is to try again, for this error. */
    record Undecided(Errors error, String reason) implements Finding {
        /** Every client retries it, and knows that nothing was written. */
        Undecided(String reason) {
            this(Errors.NOT_ENOUGH_REPLICAS, reason);
        }
    }

    /** It is to be inspected again if this completes with true. It never fails, and is not shared. */
    record Later(String policy, CompletableFuture<Boolean> ready) implements Finding {
        static Later after(String policy, CompletionStage<?> stage) {
            CompletableFuture<Boolean> ready = new CompletableFuture<>();
            stage.whenComplete((unused, failure) -> ready.complete(failure == null));
            return new Later(policy, ready);
        }
    }

    /** A policy did not come in time. */
    record Missing() implements Finding {}
}
