package io.corvid.mirror.position;

/**
 * A break in what a partition's mirror holds.
 *
 * @param from the first offset that it concerns
 * @param to the one after the last
 * @param time when it was noticed
 */
public record Loss(Kind kind, long from, long to, long time) {
    /** What happened. */
    public enum Kind {
        /** Retention, or someone, removed records from the source before they were copied. */
        TRIMMED,
        /** The source's topic was deleted and made anew. */
        RECREATED,
        /** The source went back to an earlier offset. */
        TRUNCATED,
        /** The target no longer has records that were copied. */
        TARGET_TRUNCATED,
        /** The target, when it was the source, had records that never crossed. Readers return behind them. */
        STRANDED
    }

    public String describe() {
        String offsets = "offsets " + from + " to " + (to - 1);
        return switch (kind) {
            case TRIMMED -> "the source removed " + offsets + " before they were mirrored";
            case RECREATED ->
                "the source's topic was deleted and made anew, after " + from
                        + " offsets were mirrored; the new records follow the old ones";
            case TRUNCATED -> "the source has lost " + offsets + ", which were mirrored; other records now take them";
            case TARGET_TRUNCATED -> "the target has lost its " + offsets + ", which were mirrored records";
            case STRANDED ->
                "the target's " + offsets + " did not cross before the failover, and groups that return go on "
                        + "after them";
        };
    }
}
