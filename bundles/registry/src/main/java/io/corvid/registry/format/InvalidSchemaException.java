package io.corvid.registry.format;

/** A schema cannot be used. The message is for its author, and names the place, the cause and the remedy. */
public final class InvalidSchemaException extends Exception {
    private static final long serialVersionUID = 1;

    public InvalidSchemaException(String message) {
        super(message);
    }

    public InvalidSchemaException(String message, Throwable cause) {
        super(message, cause);
    }
}
