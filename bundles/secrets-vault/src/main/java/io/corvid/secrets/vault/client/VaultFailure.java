package io.corvid.secrets.vault.client;

import java.io.IOException;

/** Why Vault gave no answer, for the user. The message holds no secret. */
public final class VaultFailure extends IOException {
    private static final long serialVersionUID = 1L;

    /** Kinds of failure that call for different steps. */
    public enum Kind {
        /** It may pass by itself. */
        UNAVAILABLE,
        LOGIN,
        DENIED,
        NOT_FOUND,
        INVALID
    }

    private final Kind kind;

    VaultFailure(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
