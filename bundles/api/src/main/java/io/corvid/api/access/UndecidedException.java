package io.corvid.api.access;

/** An authorizer is missing or hangs. Do not answer "denied", which clients take as final. */
public final class UndecidedException extends Exception {
    private static final long serialVersionUID = 1L;

    public UndecidedException(String message) {
        super(message);
    }
}
