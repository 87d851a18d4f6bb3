package io.corvid.registry.policy;

import io.corvid.api.policy.Verdict;
import io.corvid.registry.format.ParsedSchema;
import io.corvid.registry.format.PayloadValidator;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Place;
import io.corvid.registry.model.SchemaId;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Schemas;
import io.corvid.registry.store.Freshness;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Decides whether a schema may be used on a topic. It never waits: what is slow, it has done elsewhere. */
final class Admitter {
    /**
     * The verdict on an id, which is to accept if it is registered under the right subject.
     *
     * @param validator null if payloads need not be checked
     */
    record Admission(Verdict verdict, @Nullable PayloadValidator validator) {
        static Admission not(Verdict verdict) {
            return new Admission(verdict, null);
        }
    }

    /** Where a schema is used, and when the record came. */
    record Use(String topic, Part part, Strategy strategy, long receivedNanos) {}

    private final Catalog catalog;
    private final Freshness freshness;
    private final Schemas schemas;
    private final Executor parser;
    private final Map<Place, CompletableFuture<?>> parsing = new ConcurrentHashMap<>();

    Admitter(Catalog catalog, Freshness freshness, Schemas schemas, Executor parser) {
        this.catalog = catalog;
        this.freshness = freshness;
        this.schemas = schemas;
        this.parser = parser;
    }

    long revision() {
        return catalog.revision();
    }

    /** A refusal is final, so it is given only on a catalog that is newer than the record. */
    Admission admit(SchemaId id, Use use, boolean checksPayload) {
        boolean current = freshness.knowsAllUntil(use.receivedNanos());
        Admission admission = decide(id, use, checksPayload);
        if (admission.verdict().kind() != Verdict.Kind.REFUSE || current) {
            return admission;
        }
        return Admission.not(Verdict.later(freshness
                .catchUp()
                .thenCompose(caughtUp -> caughtUp
                        ? CompletableFuture.completedFuture(true)
                        : CompletableFuture.failedFuture(new IOException("The schemas cannot be read")))));
    }

    private Admission decide(SchemaId id, Use use, boolean checksPayload) {
        String what = "its " + use.part().label() + " has the schema " + id;
        String recordName = "";
        if (use.strategy().needsRecordName()) {
            Optional<Version> any = id.contextsIn(catalog, use.topic())
                    .flatMap(context -> id.holders(catalog, Subject.scope(context)))
                    .findFirst();
            if (any.isEmpty()) {
                return refuse(what + ", which is not registered");
            }
            Optional<Schemas.Parse> parse = schemas.ifParsed(any.get());
            if (parse.isEmpty()) {
                return parseFirst(any.get());
            }
            Optional<String> name = Optional.ofNullable(parse.get().schema()).flatMap(ParsedSchema::recordName);
            if (name.isEmpty()) {
                return refuse(what + ", which has no record name that the topic's strategy could use");
            }
            recordName = name.get();
        }
        String name = use.strategy().subjectOf(use.topic(), use.part(), recordName);
        Subject subject = catalog.aliased(new Subject(Subject.DEFAULT_CONTEXT, name));
        Optional<Version> holder = id.contextsIn(catalog, use.topic())
                .map(context -> context.equals(Subject.DEFAULT_CONTEXT) ? subject : new Subject(context, name))
                .flatMap(within -> id.holders(catalog, within))
                .findFirst();
        if (holder.isEmpty()) {
            return refuse(what + ", which is not registered under the subject " + subject);
        }
        return checksPayload ? withValidator(holder.get(), what) : new Admission(Verdict.ACCEPT, null);
    }

    private Admission withValidator(Version holder, String what) {
        Optional<Schemas.Parse> parse = schemas.ifParsed(holder);
        if (parse.isEmpty()) {
            return parseFirst(holder);
        }
        ParsedSchema schema = parse.get().schema();
        return schema == null
                ? refuse(what + ", against which nothing can be checked: "
                        + parse.get().fault())
                : new Admission(Verdict.ACCEPT, schema.validator());
    }

    private Admission parseFirst(Version version) {
        CompletableFuture<?> parsed = parsing.computeIfAbsent(
                version.place(),
                place -> CompletableFuture.runAsync(
                        () -> Optional.ofNullable(schemas.parse(version).schema())
                                .ifPresent(ParsedSchema::validator),
                        parser));
        return Admission.not(
                Verdict.later(parsed.whenComplete((unused, failure) -> parsing.remove(version.place(), parsed))));
    }

    private static Admission refuse(String reason) {
        return Admission.not(Verdict.refuse(reason));
    }
}
