package io.corvid.registry.rest;

import static java.util.Objects.requireNonNull;

import io.corvid.registry.model.Content;
import io.corvid.registry.model.Reference;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Code;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.store.Deadline;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One request, on its way to a route.
 *
 * @param variables the parts of the path that the route leaves open, by name
 * @param context the one that the path begins with, or the default
 */
record Call(
        Caller caller,
        String context,
        Map<String, String> variables,
        Function<String, List<String>> query,
        Body body,
        Deadline deadline) {
    private static final int MOST_SCHEMAS = 1000;
    private static final int MOST_CHARACTERS = 8_000_000;

    String variable(String name) {
        return requireNonNull(variables.get(name), name);
    }

    /** The path's subject, or the context's scope if it has none. */
    Subject subject() {
        return Subject.parse(variables.getOrDefault("subject", ""), context);
    }

    /** Whether the caller left the context open, so that a read which misses may try the others. */
    boolean isUnqualified(String subject) {
        return context.equals(Subject.DEFAULT_CONTEXT) && !Subject.isQualified(subject);
    }

    /** A number, or {@link Reference#LATEST}. */
    int version() {
        String text = variable("version");
        if (text.equalsIgnoreCase("latest") || text.equals("-1")) {
            return Reference.LATEST;
        }
        return number(text)
                .filter(number -> number > 0)
                .orElseThrow(() -> new Refusal(
                        Code.INVALID_VERSION,
                        "The specified version '" + text + "' is not a valid version id. Allowed values are "
                                + "between [1, 2^31-1] and the string \"latest\""));
    }

    static Optional<Integer> number(String text) {
        try {
            return Optional.of(Integer.valueOf(text));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    Optional<String> parameter(String name) {
        return query.apply(name).stream().findFirst();
    }

    boolean flag(String name) {
        return parameter(name).map(Boolean::parseBoolean).orElse(false);
    }

    /** Which versions the flags {@code deleted} and {@code deletedOnly} ask for. */
    Predicate<Version> visible() {
        if (flag("deletedOnly")) {
            return Version::deleted;
        }
        return flag("deleted") ? version -> true : Version::isLive;
    }

    <T> List<T> page(Stream<T> all) {
        return page(all, Integer.MAX_VALUE);
    }

    /** What {@code offset} and {@code limit} ask for, up to the most that one answer has. */
    <T> List<T> page(Stream<T> all, int most) {
        int limit = count("limit", -1);
        return all.skip(Math.max(0, count("offset", 0)))
                .limit(limit < 0 ? most : Math.min(limit, most))
                .toList();
    }

    /** A shorter page would look like the last one, so one that is too large is refused. */
    <T> List<T> pageOfSchemas(Stream<T> all, Function<T, Content> content) {
        List<T> page = page(all, MOST_SCHEMAS);
        if (page.stream().mapToLong(each -> content.apply(each).text().length()).sum() > MOST_CHARACTERS) {
            throw new Refusal(
                    Code.UNPROCESSABLE,
                    "An answer has up to " + MOST_CHARACTERS
                            + " characters of schemas. Ask for fewer, with limit and offset.");
        }
        return page;
    }

    private int count(String name, int otherwise) {
        return parameter(name)
                .map(text -> number(text)
                        .orElseThrow(() ->
                                new Refusal(Code.MALFORMED, "The parameter " + name + " must be a whole number.")))
                .orElse(otherwise);
    }
}
