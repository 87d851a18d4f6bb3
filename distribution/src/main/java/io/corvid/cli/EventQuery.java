package io.corvid.cli;

import io.corvid.api.audit.Outcome;
import io.corvid.audit.journal.Query;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose audit events. */
final class EventQuery {
    private static final Pattern AGO = Pattern.compile("(\\d{1,6})([smhd])");
    private static final String TIME =
            "A time with its zone (2027-01-31T18:00:00Z), a date in UTC, or 30m, 12h or 7d ago.";

    @Option(names = "--since", paramLabel = "TIME", description = TIME)
    private @Nullable String since;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            description = "The first moment that is left out, written as for --since.")
    private @Nullable String until;

    @Option(
            names = "--principal",
            paramLabel = "PATTERN",
            description = "Such as User:alice. In a pattern, * is any text.")
    private final List<String> principals = new ArrayList<>();

    @Option(names = "--type", paramLabel = "PATTERN", split = ",", description = "Such as topic.create or 'acl.*'.")
    private final List<String> types = new ArrayList<>();

    @Option(
            names = "--resource",
            paramLabel = "PATTERN",
            description = "The name of a topic, group, bundle or the like.")
    private final List<String> resources = new ArrayList<>();

    @Option(
            names = "--outcome",
            paramLabel = "OUTCOME",
            split = ",",
            description = "success, failure, denied or unknown.")
    private final List<String> outcomes = new ArrayList<>();

    /** An option that is given several times matches any of its values. */
    Query toQuery(Instant now) {
        Instant from = since == null ? Instant.MIN : moment(since, now);
        Instant to = until == null ? Instant.MAX : moment(until, now);
        for (String outcome : lowered(outcomes)) {
            if (Stream.of(Outcome.values()).map(Outcome::label).noneMatch(outcome::equals)) {
                throw new Failure("There is no outcome \"" + outcome + "\". Use success, failure, denied or unknown.");
            }
        }
        return new Query(from.toString(), to.toString(), principals, lowered(types), resources, lowered(outcomes));
    }

    private static List<String> lowered(List<String> words) {
        return words.stream().map(word -> word.strip().toLowerCase(Locale.ROOT)).toList();
    }

    static Instant moment(String typed, Instant now) {
        String text = typed.strip();
        Matcher ago = AGO.matcher(text);
        if (ago.matches()) {
            return now.minus(Duration.parse((ago.group(2).equals("d") ? "P" : "PT") + text));
        }
        try {
            return OffsetDateTime.parse(text.matches("[\\d-]+") ? text + "T00:00Z" : text)
                    .toInstant();
        } catch (DateTimeParseException e) {
            throw new Failure("\"" + typed + "\" is not a time. " + TIME, e);
        }
    }
}
