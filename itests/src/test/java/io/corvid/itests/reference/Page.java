package io.corvid.itests.reference;

import java.util.List;

/** Markdown under construction. */
final class Page {
    private final StringBuilder text = new StringBuilder();

    Page(String title, String source) {
        text.append("<!-- %s writes this page from %s. -->\n".formatted(References.COMMAND, source));
        add("# " + title);
    }

    /** A heading or a paragraph. */
    Page add(String block) {
        text.append('\n').append(block.strip()).append('\n');
        return this;
    }

    /** With no rows there is no table. */
    Page table(List<String> headings, List<List<String>> rows) {
        if (!rows.isEmpty()) {
            text.append('\n');
            row(headings);
            text.append("|---".repeat(headings.size())).append("|\n");
            rows.forEach(this::row);
        }
        return this;
    }

    private void row(List<String> cells) {
        for (String cell : cells) {
            text.append(cell.isEmpty() ? "| " : "| " + cell.replace("|", "\\|").replaceAll("\\.$", "") + " ");
        }
        text.append("|\n");
    }

    static String code(Object text) {
        return "`" + text + "`";
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
