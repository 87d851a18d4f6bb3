package io.corvid.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.api.access.Operation;
import io.corvid.api.audit.Act;
import io.corvid.api.http.HttpResponse;
import io.corvid.console.access.Caller;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Commands;
import io.corvid.console.web.Fields;
import io.corvid.console.web.Json;
import io.corvid.console.web.Problem;
import io.corvid.credentials.event.EventType;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Searches the journals of the cluster's nodes. A role that is limited to names sees the events of those names. */
final class AuditRoutes {
    private static final int SHOWN = 100;
    private static final int MOST_EXPORTED_MEGABYTES = 32;

    /** Of the events that match, the newest. The gap says which nodes are missing. Each event is its line of JSON. */
    private record Found(
            long total, List<String> events, @Nullable String gap) {}

    private final Commands commands;
    /** An export is held in memory, several times over. */
    private final Semaphore exports = new Semaphore(1);

    AuditRoutes(Commands commands) {
        this.commands = commands;
    }

    void addTo(Router router) {
        router.listed("GET audit", Right.AUDIT, this::search);
        router.listed("GET audit/csv", Right.AUDIT, call -> {
            if (!exports.tryAcquire()) {
                throw new Problem(429, "This node makes one export at a time. Try again.");
            }
            try {
                return export(call);
            } finally {
                exports.release();
            }
        });
    }

    /**
     * Events of one moment keep their order, so the id in the parameter {@code before} says where an older page ends.
     */
    private Object search(Call call) throws IOException {
        Deque<String> newest = new ArrayDeque<>();
        LongAdder total = new LongAdder();
        String before = call.optional("before");
        AtomicBoolean passed = new AtomicBoolean();
        Optional<String> gap = run(call, event -> {
            if (passed.get()
                    || (!before.isEmpty()
                            && event.contains(before)
                            && field(event, "id").equals(before))) {
                passed.set(true);
                return;
            }
            total.increment();
            newest.addFirst(event);
            if (newest.size() > SHOWN) {
                newest.removeLast();
            }
        });
        return new Found(total.sum(), List.copyOf(newest), gap.orElse(null));
    }

    /** A file does not show what it lacks, so one that would lack a node needs the parameter {@code partial}. */
    private Object export(Call call) throws IOException {
        List<String> events = new ArrayList<>();
        LongAdder size = new LongAdder();
        Optional<String> gap = run(call, event -> {
            size.add(event.length());
            if (size.sum() > MOST_EXPORTED_MEGABYTES << 20) {
                throw Problem.malformed("An export holds up to " + MOST_EXPORTED_MEGABYTES
                        + " MB of events. Choose a shorter time, or use 'corvid audit search'.");
            }
            events.add(event);
        });
        if (gap.isPresent() && call.optional("partial").isEmpty()) {
            throw Problem.conflict(gap.get());
        }
        Act act = EventType.AUDIT_EXPORT
                .on("journal")
                .with("events", events.size())
                .with("query", queryOf(call));
        call.caller().audited(List.of(act), intended -> intended);
        return HttpResponse.of(200, "text/csv; charset=utf-8", AuditCsv.of(events))
                .withHeader("content-disposition", "attachment");
    }

    /**
     * Hands over the events, oldest first, and returns what is missing. They hold settings, and need the right to
     * those.
     */
    private Optional<String> run(Call call, Consumer<String> events) throws IOException {
        Caller caller = call.caller();
        caller.requireOnCluster(Operation.DESCRIBE_CONFIGS);
        boolean everything = caller.hasEverywhere(Right.AUDIT);
        return commands.run(caller, "audit search", List.of(Json.MAPPER.writeValueAsString(queryOf(call))), event -> {
            if (everything || caller.has(Right.AUDIT, field(event, "subject"))) {
                events.accept(event);
            }
        });
    }

    private static String field(String event, String name) {
        return Fields.of(event.getBytes(UTF_8)).text(name);
    }

    private static Map<String, Object> queryOf(Call call) {
        return Map.of(
                "since", moment(call, "since", Instant.EPOCH),
                "until", moment(call, "until", Instant.parse("9999-01-01T00:00:00Z")),
                "principals", patternsOf(call.optional("principal")),
                "types", patternsOf(call.optional("type")),
                "resources", patternsOf(call.optional("resource")),
                "outcomes", patternsOf(call.optional("outcome")));
    }

    private static String moment(Call call, String name, Instant otherwise) {
        try {
            return (call.optional(name).isEmpty() ? otherwise : Instant.parse(call.optional(name))).toString();
        } catch (DateTimeException e) {
            throw Problem.malformed(name + " must be a moment such as 2027-01-31T15:00:00Z.");
        }
    }

    /** A text with no star is sought anywhere. */
    private static List<String> patternsOf(String typed) {
        return typed.isEmpty() ? List.of() : List.of(typed.contains("*") ? typed : "*" + typed + "*");
    }
}
