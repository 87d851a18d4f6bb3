package io.corvid.registry.rest;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.api.health.Health;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.rules.Code;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.rules.Resolution;
import io.corvid.registry.store.Deadline;
import io.corvid.registry.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives requests an up-to-date catalog to read, and audits and stores what they change. */
final class Ledger {
    /** After this, what the node knows is better than no answer. */
    private static final Duration BRIEF = Duration.ofSeconds(3);

    private final Store store;
    private final AuditLog audit;

    Ledger(Store store, AuditLog audit) {
        this.store = store;
        this.audit = audit;
    }

    /** While the cluster is out of reach it answers from what the node knows, but never that something is missing. */
    <T> T read(Call call, Supplier<T> question) {
        if (store.trouble().isEmpty() && caughtUp(Deadline.in(BRIEF))) {
            return question.get();
        }
        try {
            return question.get();
        } catch (Refusal refusal) {
            if (refusal.code() == Code.FORBIDDEN) {
                throw refusal;
            }
        }
        while (!caughtUp(call.deadline())) {
            if (call.deadline().hasPassed() || Thread.currentThread().isInterrupted()) {
                throw new Refusal(
                        Code.TIMED_OUT,
                        store.trouble().map(Health::detail).orElse("The cluster did not answer in time.")
                                + " Try again.");
            }
        }
        return question.get();
    }

    private boolean caughtUp(Deadline deadline) {
        try {
            return store.catchUp().get(deadline.nanosLeft(), NANOSECONDS);
        } catch (ExecutionException | TimeoutException e) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** What changes nothing, as most registrations do, is neither written nor audited. */
    <T> T change(Call call, Act attempt, Supplier<Resolution<T>> rule) {
        record Foreseen<T>(long revision, Resolution<T> resolution) {}
        Catalog catalog = store.catalog();
        Foreseen<T> foreseen;
        try {
            foreseen = read(call, () -> new Foreseen<>(catalog.revision(), rule.get()));
        } catch (Refusal refusal) {
            // A denial has been audited where it was made.
            if (refusal.code() != Code.FORBIDDEN) {
                audit.summarise(call.caller()
                        .sign(attempt)
                        .ended(Outcome.FAILURE, refusal.code().name()));
            }
            throw refusal;
        }
        Resolution<T> intended = foreseen.resolution();
        if (intended.changes().isEmpty()) {
            return intended.answer();
        }
        try {
            return commit(
                    call, intended.acts(), () -> catalog.revision() == foreseen.revision() ? intended : rule.get());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal(Code.TIMED_OUT, "The change may or may not be stored. Try again.");
        }
    }

    private <T> T commit(Call call, List<Act> intended, Supplier<Resolution<T>> rule) throws InterruptedException {
        Caller caller = call.caller();
        List<Act> announced = intended.stream().map(caller::sign).toList();
        AuditLog.Entry entry;
        try {
            entry = caller.announce(audit, announced).get();
        } catch (ExecutionException e) {
            throw new Refusal(
                    Code.STORE_FAILED,
                    "The change cannot be audited, and so is not made: "
                            + requireNonNullElse(e.getCause(), e).getMessage());
        }
        List<Act> ended = announced;
        try {
            Resolution<T> made = store.commit(rule, call.deadline());
            ended = made.acts().isEmpty()
                    ? end(announced, Outcome.FAILURE, "ALREADY_DONE")
                    : end(made.acts().stream().map(caller::sign).toList(), Outcome.SUCCESS, null);
            return made.answer();
        } catch (Refusal refusal) {
            ended = end(announced, outcomeOf(refusal.code()), refusal.code().name());
            throw refusal;
        } finally {
            entry.finish(ended).join();
        }
    }

    private static Outcome outcomeOf(Code code) {
        return switch (code) {
            case FORBIDDEN -> Outcome.DENIED;
            case TIMED_OUT, STORE_FAILED -> Outcome.UNKNOWN;
            default -> Outcome.FAILURE;
        };
    }

    private static List<Act> end(List<Act> acts, Outcome outcome, @Nullable String error) {
        return acts.stream().map(act -> act.ended(outcome, error)).toList();
    }
}
