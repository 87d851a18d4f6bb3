package io.corvid.itests.chaos;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import io.corvid.itests.chaos.Anomaly.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds all that is wrong with a history. It does no I/O. */
final class Checker {
    private Checker() {}

    /** Stock Kafka has no audit, so none is asked of it. */
    static List<Anomaly> check(History history, boolean audited) {
        return Stream.of(
                        history.anomalies.stream(),
                        RecordChecker.check(history).stream(),
                        lostChanges(history),
                        audited ? unaudited(history) : Stream.<Anomaly>empty(),
                        reusedIds(history))
                .flatMap(identity())
                .toList();
    }

    private static Stream<Anomaly> lostChanges(History history) {
        Set<Change> asked = history.attempts.stream().map(each -> each.change).collect(toSet());
        return acknowledged(history)
                .filter(change -> Administrator.LASTING.contains(change.type()))
                .filter(change -> !history.effects.contains(change))
                .filter(change -> !(change.type().equals(Administrator.CREATE)
                        && asked.contains(new Change(Administrator.DELETE, change.subject()))))
                .map(change -> new Anomaly(Kind.CHANGE_LOST, change.toString()));
    }

    /** A change that was made needs its event, whether or not its client heard of it. */
    private static Stream<Anomaly> unaudited(History history) {
        Map<Change, Long> made = new HashMap<>(acknowledged(history).collect(groupingBy(identity(), counting())));
        history.effects.forEach(change -> made.putIfAbsent(change, 1L));
        Map<Change, Long> events = history.audited.stream().collect(groupingBy(identity(), counting()));
        return made.keySet().stream()
                .filter(change -> events.getOrDefault(change, 0L) < made.get(change))
                .map(change -> new Anomaly(Kind.UNAUDITED, change.toString()));
    }

    private static Stream<Change> acknowledged(History history) {
        return history.attempts.stream().filter(Attempt::isAcknowledged).map(each -> each.change);
    }

    private static Stream<Anomaly> reusedIds(History history) {
        return history.schemaIds.stream()
                .collect(groupingBy(History.SchemaId::id, mapping(History.SchemaId::schema, toSet())))
                .entrySet()
                .stream()
                .filter(id -> id.getValue().size() > 1)
                .map(id -> new Anomaly(Kind.SCHEMA_ID_REUSED, id.getKey() + " stands for " + id.getValue()));
    }
}
