package io.corvid.broker.engine;

import static java.util.Objects.requireNonNullElse;

/** Stops a start before it has changed anything. The message gives the cause and the remedy. */
public final class StartRefused extends Exception {
    private static final long serialVersionUID = 1L;

    StartRefused(String message) {
        super(message);
    }

    StartRefused(String message, Throwable cause) {
        super(message, cause);
    }

    /** What the innermost cause says, without a final stop. Kafka wraps its errors several times. */
    static String reason(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null) {
            return reason(cause);
        }
        String message = failure instanceof LinkageError ? null : failure.getMessage();
        return requireNonNullElse(message, failure.toString()).replaceAll("^requirement failed: |\\.$", "");
    }
}
