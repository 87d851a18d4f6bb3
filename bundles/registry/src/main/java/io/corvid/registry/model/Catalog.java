package io.corvid.registry.model;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The replay of the topic. One thread applies changes, while any may read and none waits. A reader that needs one
 * consistent state compares the {@link #revision} before and after. Streams are lazy, and include soft-deleted
 * versions.
 */
public final class Catalog {
    private static final Logger LOG = LoggerFactory.getLogger(Catalog.class);

    private final ConcurrentNavigableMap<Place, Version> versions = new ConcurrentSkipListMap<>();
    private final Index<Integer> byId = new Index<>();
    private final Index<UUID> byGuid = new Index<>();
    private final Index<Place> byTarget = new Index<>();
    private final Map<Subject, Config> configs = new ConcurrentHashMap<>();
    private final Map<Subject, Mode> modes = new ConcurrentSkipListMap<>();
    private final Map<String, Integer> lastIds = new ConcurrentHashMap<>();
    private final Map<String, Integer> markedIds = new ConcurrentHashMap<>();
    private final Set<String> contexts = new ConcurrentSkipListSet<>(Set.of(Subject.DEFAULT_CONTEXT));
    private final Map<Subject, Set<String>> consumers = new ConcurrentHashMap<>();
    private final Map<Subject, Map<UUID, Proposal>> proposals = new ConcurrentSkipListMap<>();
    private final Map<Place, Version> ignored = new ConcurrentHashMap<>();
    private final Mirrors mirrors = new Mirrors();
    private final AtomicLong removals = new AtomicLong();
    private final AtomicLong revision = new AtomicLong();

    public void apply(Change change) {
        if (change instanceof Change.OfVersion of) {
            replace(of.place(), of.version());
        } else if (change instanceof Change.OfConfig of) {
            configs.compute(of.scope(), (scope, old) -> of.config());
        } else if (change instanceof Change.OfMode of) {
            modes.compute(of.scope(), (scope, old) -> of.mode());
        } else if (change instanceof Change.OfContext of) {
            setContext(of);
        } else if (change instanceof Change.OfLastId of) {
            lastIds.merge(of.context(), of.id(), Math::max);
            markedIds.merge(of.context(), of.id(), Math::max);
        } else if (change instanceof Change.OfConsumers of) {
            consumers.compute(of.subject(), (subject, old) -> of.consumers().isEmpty() ? null : of.consumers());
        } else if (change instanceof Change.OfProposal of) {
            setProposal(of);
        } else if (change instanceof Change.OfMirror of) {
            mirrors.apply(of);
        } else if (change instanceof Change.SoftDeletion of) {
            versions(of.subject())
                    .filter(version -> version.isLive() && version.number() <= of.upTo())
                    .toList()
                    .forEach(version -> replace(version.place(), version.softDeleted()));
        } else if (change instanceof Change.Clearing of) {
            within(of.scope()).filter(Version::deleted).toList().forEach(version -> replace(version.place(), null));
        }
        revision.incrementAndGet();
    }

    /** What stays is put before what goes is removed, so that no reader misses it. */
    private void replace(Place place, @Nullable Version version) {
        ignored.remove(place);
        if (version != null && !admit(version)) {
            ignored.put(place, version);
            return;
        }
        Version old = version == null ? versions.remove(place) : versions.put(place, version);
        if (old != null && (version == null || !old.content().equals(version.content()))) {
            removals.incrementAndGet();
        }
        if (old != null && !old.equals(version)) {
            byId.remove(old.id(), old);
            byGuid.remove(old.guid(), old);
            old.content().references().forEach(reference -> byTarget.remove(reference.target(old.context()), old));
        }
    }

    private boolean admit(Version version) {
        Optional<Version> rival = withId(version.id(), Subject.scope(version.context()))
                .filter(holder -> !holder.place().equals(version.place()))
                .findFirst()
                .filter(holder ->
                        !holder.content().text().equals(version.content().text()));
        if (rival.isPresent()) {
            LOG.warn(
                    "Version {} of {} is ignored: {} has its id {} for another schema",
                    version.number(),
                    version.subject(),
                    rival.get().subject(),
                    version.id());
            return false;
        }
        lastIds.merge(version.context(), version.id(), Math::max);
        contexts.add(version.context());
        byId.put(version.id(), version);
        byGuid.put(version.guid(), version);
        version.content().references().forEach(reference -> byTarget.put(reference.target(version.context()), version));
        return true;
    }

    /** A context with versions stays, whatever order compaction has left the records in. */
    private void setContext(Change.OfContext change) {
        Subject scope = Subject.scope(change.context());
        if (change.exists()) {
            contexts.add(change.context());
        } else if (!scope.inDefaultContext() && within(scope).findAny().isEmpty()) {
            contexts.remove(change.context());
        }
    }

    private void setProposal(Change.OfProposal change) {
        Map<UUID, Proposal> open = new HashMap<>(proposals.getOrDefault(change.subject(), Map.of()));
        open.compute(change.id(), (id, old) -> change.proposal());
        proposals.compute(change.subject(), (subject, old) -> open.isEmpty() ? null : open);
    }

    /** It grows after each change. */
    public long revision() {
        return revision.get();
    }

    /** It grows when a version goes, after which a reference to its place may come to mean another schema. */
    public long removals() {
        return removals.get();
    }

    /** Where the log has another schema under this version's id, which only a later offset keeps from counting. */
    public Stream<Place> rivalsOf(Version holder) {
        return ignored.values().stream()
                .filter(rival -> rival.id() == holder.id() && rival.context().equals(holder.context()))
                .map(Version::place)
                .filter(place -> !versions.containsKey(place));
    }

    public Optional<Version> at(Place place) {
        return Optional.ofNullable(versions.get(place));
    }

    /** The oldest first. */
    public Stream<Version> versions(Subject subject) {
        return range(subject).values().stream();
    }

    public Stream<Version> newestFirst(Subject subject) {
        return range(subject).descendingMap().values().stream();
    }

    private ConcurrentNavigableMap<Place, Version> range(Subject subject) {
        return versions.subMap(
                new Place(subject, Integer.MIN_VALUE), true, new Place(subject, Integer.MAX_VALUE), true);
    }

    public Optional<Version> latest(Subject subject) {
        return newestFirst(subject).filter(Version::isLive).findFirst();
    }

    /** The versions of a subject, of a context, or for the global scope of all contexts. */
    public Stream<Version> within(Subject scope) {
        if (scope.equals(Subject.GLOBAL)) {
            return versions.values().stream();
        }
        return startingWith(scope).takeWhile(version -> covers(scope, version));
    }

    static boolean covers(Subject scope, Version version) {
        return scope.isScope() ? scope.context().equals(version.context()) : scope.equals(version.subject());
    }

    /** The versions of the context's subjects whose names start so. */
    public Stream<Version> startingWith(Subject prefix) {
        return versions.tailMap(new Place(prefix, Integer.MIN_VALUE)).values().stream()
                .takeWhile(version -> version.context().equals(prefix.context())
                        && version.subject().name().startsWith(prefix.name()));
    }

    /** Those of a subject or a context that hold the id. */
    public Stream<Version> withId(int id, Subject within) {
        return byId.find(id, within);
    }

    public Stream<Version> withGuid(UUID guid) {
        return byGuid.find(guid);
    }

    public Stream<Version> withGuid(UUID guid, Subject within) {
        return byGuid.find(guid, within);
    }

    public Stream<Version> referrers(Place target) {
        return byTarget.find(target);
    }

    /** The highest that the context has ever had, or 0. */
    public int lastId(String context) {
        return lastIds.getOrDefault(context, 0);
    }

    /** The marks without which compaction would free ids, because another registry has deleted their versions. */
    public List<Change> missingMarks() {
        return lastIds.entrySet().stream()
                .filter(last -> last.getValue() > markedIds.getOrDefault(last.getKey(), 0)
                        && withId(last.getValue(), Subject.scope(last.getKey()))
                                .findAny()
                                .isEmpty())
                .<Change>map(last -> new Change.OfLastId(last.getKey(), last.getValue()))
                .toList();
    }

    /** In order, the default one first. */
    public List<String> contexts() {
        return List.copyOf(contexts);
    }

    public Mirrors mirrors() {
        return mirrors;
    }

    public boolean hasContext(String context) {
        return contexts.contains(context);
    }

    public Optional<Config> ownConfig(Subject scope) {
        return Optional.ofNullable(configs.get(scope));
    }

    public Config config(Subject subject) {
        return scopes(subject)
                .map(scope -> configs.getOrDefault(scope, Config.EMPTY))
                .reduce(Config::over)
                .orElseThrow()
                .over(Config.DEFAULT);
    }

    public Optional<Mode> ownMode(Subject scope) {
        return Optional.ofNullable(modes.get(scope));
    }

    public Mode mode(Subject subject) {
        return scopes(subject)
                .flatMap(scope -> ownMode(scope).stream())
                .findFirst()
                .orElse(Mode.READWRITE);
    }

    public List<Subject> scopesWithMode() {
        return List.copyOf(modes.keySet());
    }

    private static Stream<Subject> scopes(Subject subject) {
        return Stream.of(subject, Subject.scope(subject.context()), Subject.GLOBAL);
    }

    /** The subject that this one is an alias of, or else itself. */
    public Subject aliased(Subject subject) {
        return ownConfig(subject)
                .map(Config::alias)
                .filter(alias -> !alias.isEmpty())
                .map(alias -> Subject.parse(alias, subject.context()))
                .filter(target -> !target.isScope())
                .orElse(subject);
    }

    public List<Subject> aliases() {
        return configs.keySet().stream()
                .filter(subject -> !aliased(subject).equals(subject))
                .sorted()
                .toList();
    }

    public Set<String> consumers(Subject subject) {
        return consumers.getOrDefault(subject, Set.of());
    }

    /** The oldest first. */
    public List<Proposal> proposals(Subject subject) {
        return proposals.getOrDefault(subject, Map.of()).values().stream()
                .sorted(Comparator.comparingLong(Proposal::timestamp).thenComparing(Proposal::id))
                .toList();
    }

    public List<Subject> subjectsWithProposals() {
        return List.copyOf(proposals.keySet());
    }
}
