package io.corvid.credentials;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Lays out what commands report. It may hold a stranger's text, which must not steer the terminal. */
public final class Tables {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private Tables() {}

    /** A line for each row, in columns. */
    public static List<String> lines(List<List<String>> rows) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        rows.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length())));
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = plain(row.get(column));
                line.append(cell).append(" ".repeat(widths[column] - cell.length() + 2));
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }

    public static String plain(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }
}
