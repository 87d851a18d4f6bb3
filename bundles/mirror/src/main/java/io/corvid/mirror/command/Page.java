package io.corvid.mirror.command;

import io.corvid.credentials.Tables;
import io.corvid.mirror.position.Standing.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** A report for people. Parts with nothing in them are left out. */
final class Page {
    private final List<String> lines = new ArrayList<>();

    Page line(String text) {
        lines.add(Tables.plain(text));
        return this;
    }

    Page list(String heading, List<String> items) {
        if (!items.isEmpty()) {
            line("").line(heading);
            items.forEach(item -> line("  " + item));
        }
        return this;
    }

    <T> Page table(List<String> headings, List<T> items, Function<T, List<?>> cells) {
        if (!items.isEmpty()) {
            Stream<List<String>> rows = items.stream()
                    .map(item ->
                            cells.apply(item).stream().map(Objects::toString).toList());
            line("");
            lines.addAll(Tables.lines(Stream.concat(Stream.of(headings), rows).toList()));
        }
        return this;
    }

    List<String> lines() {
        return lines;
    }

    static String seconds(long millis) {
        return millis / 1000 + "." + millis % 1000 / 100 + " s";
    }

    Page positions(List<Reader> readers) {
        return table(List.of("GROUP", "PARTITION", "OFFSET", "READS AGAIN", "GOES ON AT"), readers, Page::cells);
    }

    private static List<?> cells(Reader reader) {
        boolean known = reader.partition() >= 0;
        return List.of(
                reader.group(),
                known ? reader.topic() + "-" + reader.partition() : "-",
                known ? reader.offset() : "-",
                reader.reason() == null ? reader.again() : "-",
                reader.reason() == null
                        ? reader.targetTopic() + "-" + reader.partition() + " " + reader.targetOffset()
                        : "nowhere: " + reader.reason());
    }
}
