package io.corvid.registry.rest;

import io.corvid.api.access.Operation;
import io.corvid.registry.model.Metadata;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Acts;
import io.corvid.registry.rules.Code;
import io.corvid.registry.rules.Draft;
import io.corvid.registry.rules.Lookup;
import io.corvid.registry.rules.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads and deletes subjects and their versions. */
record SubjectRoutes(Desk desk) {
    private static final int PAGE = 1000;

    void addTo(Router router) {
        router.add("GET subjects", desk.reading(this::subjects));
        router.add("POST subjects/{subject}", desk.reading(this::lookUp));
        router.add("GET subjects/{subject}/metadata", desk.reading(this::byMetadata));
        router.add("GET subjects/{subject}/versions", desk.reading(this::numbers));
        router.add(
                "GET subjects/{subject}/versions/{version}",
                desk.reading(call -> desk.views().version(call, version(call))));
        router.add(
                "GET subjects/{subject}/versions/{version}/schema",
                desk.reading(call -> new Reply(200, desk.views().text(call, version(call)))));
        router.add("GET subjects/{subject}/versions/{version}/referencedby", desk.reading(this::referrers));
        router.add(
                "DELETE subjects/{subject}",
                call -> desk.changeSubject(
                        call,
                        Operation.DELETE,
                        Acts.DELETE,
                        subject -> desk.rules().deletion().subject(subject, call.flag("permanent"))));
        router.add(
                "DELETE subjects/{subject}/versions/{version}",
                call -> desk.changeSubject(
                        call,
                        Operation.DELETE,
                        Acts.DELETE,
                        subject -> desk.rules().deletion().version(subject, call.version(), call.flag("permanent"))));
    }

    private Object subjects(Call call) {
        boolean deletedOnly = call.flag("deletedOnly");
        List<Subject> subjects = desk.prefixed(call, ":*:")
                .filter(call.visible())
                .map(Version::subject)
                .distinct()
                .filter(subject ->
                        !deletedOnly || desk.catalog().latest(subject).isEmpty())
                .toList();
        return call.page(desk.guard().seen(call, subjects).stream()
                .map(Subject::toString)
                .sorted());
    }

    private Object numbers(Call call) {
        Subject subject = desk.seenSubject(call);
        boolean negative = call.flag("deletedAsNegative");
        if (desk.catalog().versions(subject).noneMatch(call.visible().or(version -> call.flag("deletedOnly")))) {
            throw Refusal.noSubject(subject);
        }
        return call.page(desk.catalog()
                .versions(subject)
                .filter(call.visible())
                .map(version -> negative && version.deleted() ? -version.number() : version.number()));
    }

    private Version version(Call call) {
        int number = call.version();
        return search(
                call, subject -> desk.versionOf(subject, number, call.visible()), () -> Refusal.noVersion(number));
    }

    private Object lookUp(Call call) {
        Draft draft = call.body().draft(call.flag("normalize"));
        Version found = search(
                call,
                subject -> {
                    desk.guard().requireSightOfReferences(call, subject, draft);
                    Lookup lookup = desk.rules().lookup();
                    return lookup.findAsRegistered(subject, draft, Version::isLive)
                            .or(() -> call.flag("deleted")
                                    ? lookup.findAsRegistered(subject, draft, Version::deleted)
                                    : Optional.empty());
                },
                Refusal::noSchema);
        return desk.views().version(call, found);
    }

    private Object byMetadata(Call call) {
        List<String> keys = call.query().apply("key");
        List<String> values = call.query().apply("value");
        if (keys.size() != values.size()) {
            throw new Refusal(Code.MALFORMED, "Give one parameter \"value\" for each parameter \"key\".");
        }
        Predicate<Version> hasAll = version -> {
            Metadata metadata = version.content().metadata();
            return IntStream.range(0, keys.size())
                    .allMatch(i -> metadata != null
                            && values.get(i).equals(metadata.properties().get(keys.get(i))));
        };
        return desk.views()
                .version(
                        call,
                        search(
                                call,
                                subject -> desk.catalog()
                                        .newestFirst(subject)
                                        .filter(call.visible().and(hasAll))
                                        .findFirst(),
                                Refusal::noSchema));
    }

    private Object referrers(Call call) {
        List<Version> live = desk.guard()
                .seenOf(call, desk.catalog().referrers(version(call).place()).filter(Version::isLive));
        return call.page(live.stream().map(Version::id).distinct().sorted(), PAGE);
    }

    /** Tries the path's subject, and then its namesakes in other contexts. */
    private Version search(Call call, Function<Subject, Optional<Version>> find, Supplier<Refusal> miss) {
        Subject asked = desk.seenSubject(call);
        Predicate<Subject> exists = subject -> desk.catalog().versions(subject).anyMatch(call.visible());
        Optional<Version> found = exists.test(asked) ? find.apply(asked) : Optional.empty();
        return found.or(() ->
                        desk
                                .guard()
                                .seen(
                                        call,
                                        desk.namesakes(call, call.variable("subject"))
                                                .filter(exists)
                                                .toList())
                                .stream()
                                .flatMap(subject -> find.apply(subject).stream())
                                .findFirst())
                .orElseThrow(() -> exists.test(asked) ? miss.get() : Refusal.noSubject(asked));
    }
}
