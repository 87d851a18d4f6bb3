package io.corvid.api.audit;

import java.util.Locale;

/** How an act ended. */
public enum Outcome {
    SUCCESS,
    FAILURE,
    DENIED,
    /** It may or may not have taken effect. */
    UNKNOWN;

    /** As events spell it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
