package io.corvid.registry.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.api.access.Subjects;
import io.corvid.registry.model.Json;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Schemas by id and by GUID. A caller sees a schema if they may see a subject that has it. */
record SchemaRoutes(Desk desk) {

    void addTo(Router router) {
        router.add("GET schemas", desk.reading(this::list));
        router.add("GET schemas/types", call -> desk.rules().schemas().types());
        router.add(
                "GET schemas/ids/{id}",
                call -> call.flag("fetchMaxId")
                        ? desk.ledger().read(call, () -> withMaxId(call))
                        : desk.views().schema(call, byId(call)));
        router.add(
                "GET schemas/ids/{id}/schema",
                call -> new Reply(200, desk.views().text(call, byId(call))));
        router.add(
                "GET schemas/ids/{id}/subjects",
                desk.reading(call -> call.page(
                        holders(call).map(holder -> holder.subject().toString()).distinct())));
        router.add(
                "GET schemas/ids/{id}/versions",
                desk.reading(call -> call.page(holders(call)
                        .map(holder -> Json.object()
                                .put("subject", holder.subject().toString())
                                .put("version", holder.number())))));
        router.add("GET schemas/guids/{guid}", call -> desk.views().schema(call, byGuid(call)));
        router.add(
                "GET schemas/guids/{guid}/ids",
                desk.reading(call -> desk.guard().seenOf(call, withGuid(call)).stream()
                        .map(holder ->
                                Json.object().put("context", holder.context()).put("id", holder.id()))
                        .distinct()
                        .toList()));
    }

    private Object list(Call call) {
        List<Version> versions =
                desk.guard().seenOf(call, desk.prefixed(call, "").filter(call.visible()));
        if (call.flag("latestOnly")) {
            Map<Subject, Version> latest = new LinkedHashMap<>();
            versions.forEach(version -> latest.put(version.subject(), version));
            versions = List.copyOf(latest.values());
        }
        List<Subject> aliases = call.flag("aliases") ? desk.catalog().aliases() : List.of();
        Map<Subject, List<String>> byTarget = desk.guard().seen(call, aliases).stream()
                .collect(Collectors.groupingBy(
                        desk.catalog()::aliased, Collectors.mapping(Subject::toString, Collectors.toList())));
        return call.pageOfSchemas(versions.stream(), Version::content).stream()
                .map(version ->
                        Json.put(desk.views().version(call, version), "aliases", byTarget.get(version.subject())))
                .toList();
    }

    private ObjectNode withMaxId(Call call) {
        Version version = find(call);
        return desk.views().schema(call, version).put("maxId", desk.catalog().lastId(version.context()));
    }

    /** An id never changes its schema, so the cluster is asked only if the node lacks it. */
    private Version byId(Call call) {
        Subject asked =
                desk.catalog().aliased(Subject.parse(call.parameter("subject").orElse(""), call.context()));
        // A mirror may just have said that, in this topic, it is another context's.
        boolean known = call.parameter("topic").isEmpty()
                && desk.catalog().withId(id(call), asked).findAny().isPresent();
        return known ? find(call) : desk.ledger().read(call, () -> find(call));
    }

    private Version byGuid(Call call) {
        Supplier<Version> find = () -> desk.guard().anySeen(call, withGuid(call), call.variable("guid"));
        return withGuid(call).findAny().isPresent() ? find.get() : desk.ledger().read(call, find);
    }

    private Version find(Call call) {
        int id = id(call);
        String typed = call.parameter("subject").orElse("");
        Subject asked = desk.catalog().aliased(Subject.parse(typed, call.context()));
        Stream<Subject> fallbacks = asked.isScope() || !call.isUnqualified(typed)
                ? Stream.empty()
                : Stream.concat(desk.namesakes(call, typed), Stream.of(Subject.TOP_LEVEL));
        Subject found = mirrored(call, typed)
                .map(Stream::of)
                .orElseGet(() -> Stream.concat(Stream.of(asked), fallbacks))
                .filter(subject -> desk.catalog().withId(id, subject).findAny().isPresent())
                .findFirst()
                .orElseThrow(() -> Refusal.noSchema(id));
        Stream<Version> holders = Stream.concat(
                desk.catalog().withId(id, found).limit(1), desk.catalog().withId(id, Subject.scope(found.context())));
        return desk.guard().anySeen(call, holders, id);
    }

    /** The context that the id has in the records of the topic that the request names, if a mirror has moved it. */
    private Optional<Subject> mirrored(Call call, String subject) {
        return call.parameter("topic")
                .or(() -> Optional.of(Subjects.topicOf(subject)))
                .filter(topic -> call.isUnqualified(subject))
                .map(topic -> desk.catalog().mirrors().contextsOf(topic).get(id(call)))
                .map(Subject::scope);
    }

    private Stream<Version> holders(Call call) {
        Version found = find(call);
        return desk
                .guard()
                .seenOf(
                        call,
                        desk.catalog()
                                .withId(found.id(), Subject.scope(found.context()))
                                .filter(call.visible()))
                .stream();
    }

    private static int id(Call call) {
        return Call.number(call.variable("id")).orElseThrow(() -> Refusal.noSchema(call.variable("id")));
    }

    private Stream<Version> withGuid(Call call) {
        try {
            return desk.catalog().withGuid(UUID.fromString(call.variable("guid")));
        } catch (IllegalArgumentException noGuid) {
            return Stream.empty();
        }
    }
}
