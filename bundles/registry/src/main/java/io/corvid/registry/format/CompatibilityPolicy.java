package io.corvid.registry.format;

/** The setting {@code compatibilityPolicy}. */
public enum CompatibilityPolicy {
    STRICT,
    /** Lets a JSON object gain optional properties while open, and lose them while closed. */
    LENIENT,
    /** Like {@link #STRICT}, and Avro's logical types must keep their meaning. */
    LOGICAL
}
