package io.corvid.transfer.guard;

import static io.corvid.registry.model.Subject.DEFAULT_CONTEXT;

import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Change;
import io.corvid.registry.model.Content;
import io.corvid.registry.model.Place;
import io.corvid.registry.model.Reference;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The source's versions that a plan puts on the target, each with all that it refers to. It is for one thread. */
final class Placements {
    private record Id(String context, int number) {}

    private final Catalog source;
    private final Catalog target;
    private final Map<Place, Version> planned = new LinkedHashMap<>();
    private final Map<Id, Content> plannedIds = new HashMap<>();
    private final Map<List<Subject>, Boolean> agreements = new HashMap<>();

    Placements(Catalog source, Catalog target) {
        this.source = source;
        this.target = target;
    }

    /** Whether the target's subject has no version but the source's, so that adding to it mixes no histories. */
    boolean agree(Subject origin, Subject subject) {
        return agreements.computeIfAbsent(
                List.of(origin, subject),
                pair -> target.versions(subject)
                        .allMatch(version -> source.at(new Place(origin, version.number()))
                                .map(original -> isSame(original, version))
                                // What the source has deleted for good stays here, for the records that use it.
                                .orElseGet(() -> isSpare(version.id()))));
    }

    /** Whether the subject has the version's id with the same meaning. If so, it follows a soft deletion. */
    boolean follow(Version origin, Subject subject) {
        List<Version> holders = target.withId(origin.id(), subject)
                .filter(holder -> closure(origin, holder.place()).entrySet().stream()
                        .allMatch(each -> target.at(each.getKey())
                                .filter(found ->
                                        found.content().equals(each.getValue().content()))
                                .isPresent()))
                .toList();
        holders.stream()
                .filter(holder -> holder.number() == origin.number() && holder.deleted() != origin.deleted())
                .forEach(holder -> plan(holder.place(), origin));
        return !holders.isEmpty();
    }

    boolean fits(Version origin, Subject subject) {
        return closure(origin, new Place(subject, origin.number())).entrySet().stream()
                .allMatch(each -> fitsAlone(each.getValue(), each.getKey()));
    }

    private boolean fitsAlone(Version origin, Place place) {
        Optional<Version> present = at(place);
        if (present.isPresent()) {
            return isSame(origin, present.get());
        }
        String context = place.subject().context();
        boolean inDefault = context.equals(DEFAULT_CONTEXT);
        boolean idFits = Optional.ofNullable(plannedIds.get(new Id(context, origin.id())))
                .or(() -> target.withId(origin.id(), Subject.scope(context))
                        .findAny()
                        .map(Version::content))
                .map(origin.content()::equals)
                .orElseGet(() -> !inDefault || isSpare(origin.id()));
        return idFits && (!inDefault || agree(origin.subject(), place.subject()));
    }

    /** An id that the target gave out may be in its records, though no version holds it any more. */
    private boolean isSpare(int id) {
        return id > target.lastId(DEFAULT_CONTEXT)
                || target.mirrors().spareAround(id).isPresent();
    }

    void put(Version origin, Subject subject) {
        closure(origin, new Place(subject, origin.number())).forEach((place, version) -> {
            if (at(place).isEmpty()) {
                plan(place, version);
            }
        });
    }

    private void plan(Place place, Version origin) {
        planned.put(place, new Version(place, origin.id(), origin.guid(), origin.content(), 0, origin.deleted()));
        plannedIds.put(new Id(place.subject().context(), origin.id()), origin.content());
    }

    private Optional<Version> at(Place place) {
        return Optional.ofNullable(planned.get(place)).or(() -> target.at(place));
    }

    private static boolean isSame(Version one, Version other) {
        return one.id() == other.id() && one.content().equals(other.content());
    }

    /** The source's versions by their places on the target, each after those that it refers to. */
    private Map<Place, Version> closure(Version origin, Place place) {
        Map<Place, Version> found = new LinkedHashMap<>();
        collect(origin, place, new HashSet<>(), found);
        return found;
    }

    private void collect(Version origin, Place place, Set<Place> visited, Map<Place, Version> found) {
        if (visited.add(place)) {
            for (Reference reference : origin.content().references()) {
                source.at(reference.target(origin.context()))
                        .ifPresent(used ->
                                collect(used, reference.target(place.subject().context()), visited, found));
            }
            found.put(place, origin);
        }
    }

    /** The default context gives out none of the ids afterwards, wherever they went. */
    Stream<Change> changes() {
        Stream<Change> contexts = planned.keySet().stream()
                .map(place -> place.subject().context())
                .distinct()
                .filter(context -> !target.hasContext(context))
                .map(context -> new Change.OfContext(context, true));
        int last = target.lastId(DEFAULT_CONTEXT);
        int highest = planned.values().stream().mapToInt(Version::id).max().orElse(0);
        Stream<Change> ids = Stream.empty();
        if (highest > last) {
            int first = target.mirrors()
                    .spareAround(last)
                    .map(Change.OfSpareIds::first)
                    .orElse(last + 1);
            ids = Stream.of(new Change.OfSpareIds(first, highest), new Change.OfLastId(DEFAULT_CONTEXT, highest));
        }
        return Stream.of(contexts, ids, planned.values().stream().<Change>map(Change.OfVersion::put))
                .flatMap(changes -> changes);
    }
}
