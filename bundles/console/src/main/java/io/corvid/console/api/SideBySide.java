package io.corvid.console.api;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import com.github.difflib.patch.AbstractDelta;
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
        for (AbstractDelta<String> delta : DiffUtils.diff(left, right, new MyersDiffWithLinearSpace<>(), null, true)
                .getDeltas()) {
            List<String> before = delta.getSource().getLines();
            List<String> after = delta.getTarget().getLines();
            for (int i = 0; i < Math.max(before.size(), after.size()); i++) {
                rows.add(new Row(i < before.size() ? before.get(i) : null, i < after.size() ? after.get(i) : null));
            }
        }
        return rows;
    }
}
