package io.corvid.api.audit;

import java.io.IOException;
import java.time.Duration;

/** A destination has asked to be left alone for a while. The pause is at most an hour. */
public final class RetryLaterException extends IOException {
    private static final long serialVersionUID = 1L;

    private final Duration pause;

    public RetryLaterException(String message, Duration pause) {
        super(message);
        this.pause = pause;
    }

    public Duration pause() {
        return pause;
    }
}
