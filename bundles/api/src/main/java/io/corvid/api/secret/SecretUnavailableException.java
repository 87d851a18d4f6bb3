package io.corvid.api.secret;

import java.io.IOException;

/** The store of a secret cannot be asked at present. */
public final class SecretUnavailableException extends IOException {
    private static final long serialVersionUID = 1L;

    public SecretUnavailableException(String message) {
        super(message);
    }
}
