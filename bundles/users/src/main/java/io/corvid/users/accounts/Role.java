package io.corvid.users.accounts;

import java.util.Locale;

/** What someone does in the console, which knows the rights of each. */
public enum Role {
    VIEWER,
    DEVELOPER,
    OPERATOR,
    AUDITOR,
    ADMINISTRATOR;

    /** As users write it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
