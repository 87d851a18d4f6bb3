package io.corvid.itests.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A benchmark's figures, one to a line. */
final class Report {
    private final List<String> lines = new ArrayList<>();

    /** A figure that has a target. */
    void add(boolean met, String format, Object... values) {
        note(format + (met ? ": met" : ": MISSED"), values);
    }

    void note(String format, Object... values) {
        lines.add(String.format(Locale.ROOT, format, values));
    }

    List<String> lines() {
        return List.copyOf(lines);
    }
}
