package io.corvid.credentials;

import java.util.List;
import java.util.Locale;

/** Numbers of bytes, for people. */
public final class Sizes {
    private static final List<String> UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB", "EB");

    private Sizes() {}

    /** A unit is 1,024 of the one before. */
    public static String of(long bytes) {
        int unit = bytes <= 0 ? 0 : (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
        return unit == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, "%.1f %s", (double) bytes / (1L << (10 * unit)), UNITS.get(unit));
    }
}
