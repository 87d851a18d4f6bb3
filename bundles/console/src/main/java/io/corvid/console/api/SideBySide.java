package io.corvid.console.api;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import io.corvid.console.web.Problem;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Two texts in rows, each with a line of either or of both. */
final class SideBySide {
    private static final int MOST_LINES = 10_000;

    /** A side is null where it has no line. */
    record Row(@Nullable String left, @Nullable String right) {}

    private SideBySide() {}

    static List<Row> of(String old, String next) {
        List<String> left = old.lines().toList();
        List<String> right = next.lines().toList();
        if (Math.max(left.size(), right.size()) > MOST_LINES) {
            throw Problem.malformed(
                    "Schemas of up to " + MOST_LINES + " lines are compared here. See 'corvid schema check'.");
        }
        List<Row> rows = new ArrayList<>();
        List<String> removed = new ArrayList<>();
        List<String> added = new ArrayList<>();
        // This algorithm tells a replacement as a removal and an insertion, which belong beside each other.
        for (AbstractDelta<String> delta : DiffUtils.diff(left, right, new MyersDiffWithLinearSpace<>(), null, true)
                .getDeltas()) {
            if (delta.getType() == DeltaType.EQUAL) {
                pair(removed, added, rows);
                delta.getSource().getLines().forEach(line -> rows.add(new Row(line, line)));
            } else {
                removed.addAll(delta.getSource().getLines());
                added.addAll(delta.getTarget().getLines());
            }
        }
        pair(removed, added, rows);
        return rows;
    }

    /** Moves the lines into rows. */
    private static void pair(List<String> removed, List<String> added, List<Row> rows) {
        for (int i = 0; i < Math.max(removed.size(), added.size()); i++) {
            rows.add(new Row(i < removed.size() ? removed.get(i) : null, i < added.size() ? added.get(i) : null));
        }
        removed.clear();
        added.clear();
    }
}
