package io.corvid.registry.rules;

import static java.util.stream.Collectors.toSet;

import io.corvid.api.audit.Act;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Change;
import io.corvid.registry.model.Place;
import io.corvid.registry.model.Reference;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Decides soft and permanent deletes. */
public final class Deletion {
    private static final int NAMED_REFERRERS = 10;

    private final Catalog catalog;

    public Deletion(Catalog catalog) {
        this.catalog = catalog;
    }

    public Resolution<List<Integer>> subject(Subject subject, boolean permanent) {
        Settings.requireWritable(subject, catalog.mode(subject));
        List<Version> all = catalog.versions(subject).toList();
        List<Version> live = all.stream().filter(Version::isLive).toList();
        if (all.isEmpty()) {
            throw Refusal.noSubject(subject);
        }
        if (permanent && !live.isEmpty()) {
            throw new Refusal(
                    Code.SUBJECT_NOT_SOFT_DELETED,
                    "Subject '" + subject + "' was not deleted first before being permanently deleted");
        }
        if (!permanent && live.isEmpty()) {
            throw new Refusal(
                    Code.SUBJECT_SOFT_DELETED,
                    "Subject '" + subject + "' was soft deleted. Set permanent=true to delete permanently");
        }
        List<Version> going = permanent ? all : live;
        return delete(going.stream().map(Version::number).toList(), going, permanent);
    }

    /** The number may be {@link Reference#LATEST}. */
    public Resolution<Integer> version(Subject subject, int number, boolean permanent) {
        Settings.requireWritable(subject, catalog.mode(subject));
        if (catalog.versions(subject).findAny().isEmpty()) {
            throw Refusal.noSubject(subject);
        }
        Version version = (number == Reference.LATEST
                        ? catalog.latest(subject)
                        : catalog.at(new Place(subject, number)))
                .orElseThrow(() -> Refusal.noVersion(number));
        String which = "Subject '" + subject + "' Version " + version.number();
        if (permanent && version.isLive()) {
            throw new Refusal(
                    Code.VERSION_NOT_SOFT_DELETED, which + " was not deleted first before being permanently deleted");
        }
        if (!permanent && version.deleted()) {
            throw new Refusal(
                    Code.VERSION_SOFT_DELETED, which + " was soft deleted. Set permanent=true to delete permanently");
        }
        return delete(version.number(), List.of(version), permanent);
    }

    /** The versions may be of several subjects. References between them do not count. */
    <T> Resolution<T> delete(T answer, List<Version> going, boolean permanent) {
        Set<Place> places = going.stream().map(Version::place).collect(toSet());
        going.forEach(version -> requireUnreferenced(version, places, permanent));
        List<Change> changes = new ArrayList<>();
        if (permanent) {
            going.stream()
                    .map(Version::context)
                    .distinct()
                    .forEach(context -> changes.add(new Change.OfLastId(context, catalog.lastId(context))));
        }
        going.stream()
                .flatMap(catalog::rivalsOf)
                .distinct()
                .forEach(rival -> changes.add(new Change.OfVersion(rival, null)));
        going.forEach(version ->
                changes.add(new Change.OfVersion(version.place(), permanent ? null : version.softDeleted())));
        List<Act> acts = new ArrayList<>();
        going.stream()
                .collect(Collectors.groupingBy(Version::subject, TreeMap::new, Collectors.toList()))
                .forEach((subject, versions) -> {
                    if (permanent && catalog.versions(subject).allMatch(version -> places.contains(version.place()))) {
                        catalog.ownConfig(subject).ifPresent(own -> changes.add(new Change.OfConfig(subject, null)));
                        catalog.ownMode(subject).ifPresent(own -> changes.add(new Change.OfMode(subject, null)));
                    }
                    acts.add(Acts.DELETE
                            .on(subject)
                            .with(
                                    "versions",
                                    versions.stream().map(Version::number).toList())
                            .with("permanent", permanent));
                });
        return new Resolution<>(answer, changes, acts);
    }

    private void requireUnreferenced(Version version, Set<Place> going, boolean permanent) {
        List<Integer> ids = catalog.referrers(version.place())
                .filter(referrer -> (permanent || referrer.isLive()) && !going.contains(referrer.place()))
                .map(Version::id)
                .distinct()
                .limit(NAMED_REFERRERS)
                .toList();
        if (!ids.isEmpty()) {
            throw new Refusal(
                    Code.REFERENCED,
                    "One or more references exist to the schema {subject=" + version.subject() + ",version="
                            + version.number() + "}. First delete" + (permanent ? ", permanently," : "")
                            + " the versions with the ids " + ids + ".");
        }
    }

    /** The ids that the context has given out stay used. */
    public Resolution<String> context(String context) {
        Subject scope = Subject.scope(context);
        if (catalog.within(scope).findAny().isPresent()) {
            throw new Refusal(
                    Code.CONTEXT_NOT_EMPTY,
                    "The specified context '" + context + "' is not empty. Delete its subjects permanently first.");
        }
        return scope.inDefaultContext() || !catalog.hasContext(context)
                ? Resolution.unchanged(context)
                : new Resolution<>(
                        context, List.of(new Change.OfContext(context, false)), List.of(Acts.DELETE.on(scope)));
    }
}
