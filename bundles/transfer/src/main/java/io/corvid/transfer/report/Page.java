package io.corvid.transfer.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import io.corvid.api.command.Invocation;
import io.corvid.credentials.Tables;
import io.corvid.transfer.journal.Shelf;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A report for people. Parts with nothing in them are left out. */
public final class Page {
    /** A copy, since a mapper keeps the case in which it first wrote an enum, whichever of its writers that was. */
    private static final ObjectMapper JSON = Shelf.JSON.copy().configure(EnumFeature.WRITE_ENUMS_TO_LOWERCASE, true);

    private final List<String> lines = new ArrayList<>();

    public Page line(String text) {
        lines.add(Tables.plain(text));
        return this;
    }

    public Page list(String heading, List<String> items) {
        if (!items.isEmpty()) {
            line("").line(heading);
            items.forEach(item -> line("  " + item));
        }
        return this;
    }

    public <T> Page table(List<String> headings, List<T> items, Function<T, List<?>> cells) {
        if (!items.isEmpty()) {
            Stream<List<String>> rows = items.stream()
                    .map(item ->
                            cells.apply(item).stream().map(Objects::toString).toList());
            line("");
            lines.addAll(Tables.lines(Stream.concat(Stream.of(headings), rows).toList()));
        }
        return this;
    }

    public List<String> lines() {
        return lines;
    }

    public static String seconds(long millis) {
        return millis / 1000 + "." + millis % 1000 / 100 + " s";
    }

    /** Prints the report as JSON if the user wants that, and else as the page that it fills. */
    public static void print(
            Invocation user, Object report, Consumer<Page> forPeople, UnaryOperator<String> redaction) {
        Page page = new Page();
        if (user.wantsJson()) {
            page.line(json(report));
        } else {
            forPeople.accept(page);
        }
        page.lines().forEach(line -> user.print(redaction.apply(line)));
    }

    private static String json(Object report) {
        try {
            return JSON.writeValueAsString(report);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
