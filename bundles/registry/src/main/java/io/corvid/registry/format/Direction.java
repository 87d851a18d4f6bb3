package io.corvid.registry.format;

/** Which of two schemas must read what the other wrote. */
public enum Direction {
    /** The new schema reads old data. */
    BACKWARD,
    /** The old schema reads new data. */
    FORWARD
}
