package io.corvid.transfer.cluster;

import io.corvid.credentials.Causes;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A cluster did not do as it was asked. The message is for the user, with no full stop. */
public final class ClusterException extends IOException {
    private static final long serialVersionUID = 1;

    private final boolean unreachable;

    /** For an answer that lacks something which the cluster will soon have. */
    public static ClusterException notYet(String message) {
        return new ClusterException(message, null, true);
    }

    ClusterException(String message, @Nullable Throwable cause, boolean unreachable) {
        super(message, cause);
        this.unreachable = unreachable;
    }

    /** Whether the question went unanswered, rather than refused. */
    public boolean isUnanswered() {
        return unreachable;
    }

    public boolean is(Class<?> kind) {
        return Causes.chain(this).stream().anyMatch(kind::isInstance);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
