package io.corvid.authorizer.restricted.policy;

/** A mistake in a policy. The message gives its line, the cause and the remedy. */
public final class PolicyException extends Exception {
    private static final long serialVersionUID = 1L;

    PolicyException(int line, String cause) {
        super("line " + line + ": " + cause);
    }
}
