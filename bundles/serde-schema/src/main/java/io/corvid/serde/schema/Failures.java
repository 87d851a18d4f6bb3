package io.corvid.serde.schema;

import static java.util.Objects.requireNonNullElse;

import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** The exceptions that applications see. */
final class Failures {
    private Failures() {}

    /** What is no fault of the record stays as it is, so that nobody skips the record for it. */
    static RuntimeException explain(String attempt, Exception cause) {
        if (cause instanceof RetriableException || cause instanceof InterruptException) {
            return (RuntimeException) cause;
        }
        return new SerializationException(
                attempt + ": " + requireNonNullElse(cause.getMessage(), cause.toString()), cause);
    }

    static <T> T configured(@Nullable T part) {
        if (part == null) {
            throw new IllegalStateException("Call configure() first, with at least schema.registry.url");
        }
        return part;
    }
}
