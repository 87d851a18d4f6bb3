package io.corvid.audit.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.api.access.NamePattern;
import io.corvid.api.audit.AuditEvent;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Which events are wanted. An empty list matches anything, and any other matches by any of its patterns.
 *
 * @param since the first moment, as {@link Instant} prints it
 * @param until the first moment that is left out
 */
public record Query(
        String since,
        String until,
        List<String> principals,
        List<String> types,
        List<String> resources,
        List<String> outcomes) {
    /** Throws a {@link java.time.DateTimeException} if a moment is none. */
    public Predicate<AuditEvent> toPredicate() {
        Instant from = Instant.parse(since);
        Instant to = Instant.parse(until);
        return matching(principals, AuditEvent::principal)
                .and(matching(types, AuditEvent::type))
                .and(matching(resources, AuditEvent::subject))
                .and(matching(outcomes, AuditEvent::outcome))
                .and(event -> !event.time().isBefore(from) && event.time().isBefore(to));
    }

    private static Predicate<AuditEvent> matching(List<String> texts, Function<AuditEvent, String> field) {
        List<NamePattern> patterns = texts.stream().map(NamePattern::of).toList();
        return event ->
                patterns.isEmpty() || patterns.stream().anyMatch(pattern -> pattern.matches(field.apply(event)));
    }

    public String toJson() {
        return new String(Json.bytes(this), UTF_8);
    }
}
