package io.corvid.api.command;

import static java.util.Objects.requireNonNullElse;

/** A failure that the user can mend. Its message, the cause and then the remedy, is all that they see. */
public final class CommandException extends Exception {
    private static final long serialVersionUID = 1L;

    public CommandException(String message) {
        super(message);
    }

    public CommandException(String message, Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return requireNonNullElse(super.getMessage(), "");
    }
}
