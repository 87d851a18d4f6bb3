package io.corvid.registry.model;

/** What may be done to the subjects of a scope. */
public enum Mode {
    READWRITE,
    READONLY,
    READONLY_OVERRIDE,
    IMPORT,
    /** Elsewhere it sends changes on to another registry. Here it is read-only. */
    FORWARD;

    public boolean isReadOnly() {
        return this != READWRITE && this != IMPORT;
    }
}
