package io.corvid.platform.admin;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.api.command.Invocation;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Renders what commands report, as a table or as JSON. */
final class Output {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private Output() {}

    static String json(Object value) {
        return Json.MAPPER.valueToTree(value).toString();
    }

    /** Prints rows in columns. The cells may hold a stranger's text, which must not steer the terminal. */
    static void table(Invocation user, List<List<String>> rows) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        rows.forEach(row -> Arrays.setAll(
                widths, column -> Math.max(widths[column], row.get(column).length())));
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = CONTROL.matcher(row.get(column)).replaceAll(" ");
                line.append(cell).append(" ".repeat(widths[column] - cell.length() + 2));
            }
            user.print(line.toString().stripTrailing());
        }
    }

    /** Jackson takes long to load, and a start does not need it. */
    private static final class Json {
        static final ObjectMapper MAPPER = new ObjectMapper();
    }
}
