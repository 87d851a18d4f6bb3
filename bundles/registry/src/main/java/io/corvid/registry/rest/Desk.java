package io.corvid.registry.rest;

import io.corvid.api.access.Operation;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Place;
import io.corvid.registry.model.Reference;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Acts;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.rules.Resolution;
import io.corvid.registry.rules.Rules;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the routes work with. */
record Desk(Catalog catalog, Rules rules, Ledger ledger, Guard guard, Views views) {
    /** Makes a handler that reads an up-to-date catalog. */
    Function<Call, Object> reading(Function<Call, Object> question) {
        return call -> ledger.read(call, () -> question.apply(call));
    }

    /** The path's subject or the one that it is an alias of, if the caller may see that. */
    Subject seenSubject(Call call) {
        Subject subject = catalog.aliased(call.subject());
        if (subject.isScope()) {
            throw Refusal.noSubject(subject);
        }
        guard.requireSight(call, subject);
        return subject;
    }

    /** Changes the path's subject, or the one that it is an alias of when the change is decided. */
    <T> T changeSubject(Call call, Operation right, Acts kind, Function<Subject, Resolution<T>> rule) {
        return ledger.change(call, kind.on(call.subject()), () -> {
            Subject subject = catalog.aliased(call.subject());
            guard.require(call, right, subject, kind);
            return rule.apply(subject);
        });
    }

    /** Changes the settings of the path's very subject, or of a scope. */
    <T> T changeSettings(Call call, Subject scope, Acts kind, Supplier<Resolution<T>> rule) {
        return ledger.change(call, kind.on(scope), () -> {
            guard.require(call, Operation.ALTER_CONFIGS, scope, kind);
            return rule.get();
        });
    }

    /** The version of that number, or the latest live one. */
    Optional<Version> versionOf(Subject subject, int number, Predicate<Version> visible) {
        return number == Reference.LATEST
                ? catalog.latest(subject)
                : catalog.at(new Place(subject, number)).filter(visible);
    }

    /** The versions under {@code subjectPrefix}, by subject and then by number. {@code :*:} means every context. */
    Stream<Version> prefixed(Call call, String otherwise) {
        String prefix = call.parameter("subjectPrefix").orElse(otherwise);
        if (!prefix.startsWith(":*:")) {
            return catalog.startingWith(Subject.parse(prefix, call.context()));
        }
        List<String> contexts = call.isUnqualified(prefix) ? catalog.contexts() : List.of(call.context());
        return contexts.stream()
                .flatMap(context -> catalog.startingWith(new Subject(context, prefix.substring(":*:".length()))));
    }

    /** Where a read of a plain name goes on when it misses in the default context. No one has consented to those. */
    Stream<Subject> namesakes(Call call, String typed) {
        boolean open = call.isUnqualified(typed)
                && catalog.consumers(catalog.aliased(Subject.parse(typed))).isEmpty();
        return catalog.contexts().stream()
                .filter(context -> open && !context.equals(Subject.DEFAULT_CONTEXT))
                .map(context -> new Subject(context, typed));
    }
}
