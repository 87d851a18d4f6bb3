package io.corvid.transfer.guard;

import static io.corvid.registry.model.Subject.DEFAULT_CONTEXT;

import io.corvid.api.access.Subjects;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Change;
import io.corvid.registry.model.Config;
import io.corvid.registry.model.SchemaId;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides how one topic's schemas cross. Each keeps its id. It goes to the target's default context if it fits there,
 * and else to the mirror's, with a mark that says so for this topic. It is for one thread, and one use.
 */
public final class SchemaPlan {
    private static final List<String> PARTS = List.of("-key", "-value");

    /** For each version that cannot cross, {@code conflicts} says why. */
    public record Outcome(List<Change> changes, Map<Version, String> conflicts) {}

    private final Catalog source;
    private final Catalog target;
    private final String topic;
    private final String mirror;
    private final String context;
    private final Placements placements;
    private final List<Change> settings = new ArrayList<>();
    private final Map<Version, String> conflicts = new HashMap<>();

    /** {@code mirror} is the topic's name on the target. */
    public SchemaPlan(Catalog source, Catalog target, String topic, String mirror, String context) {
        this.source = source;
        this.target = target;
        this.topic = topic;
        this.mirror = mirror;
        this.context = context;
        placements = new Placements(source, target);
    }

    /** The topic's own subjects cross in any case, and others if one of the ids, seen in its records, is theirs. */
    public Outcome make(Set<SchemaId> seen) {
        subjects(seen).forEach(this::copy);
        return new Outcome(
                Stream.concat(placements.changes(), settings.stream()).toList(), conflicts);
    }

    /** With their names on the target. */
    private Map<Subject, String> subjects(Set<SchemaId> seen) {
        Map<Subject, String> subjects = new LinkedHashMap<>();
        PARTS.forEach(part -> subjects.put(source.aliased(plain(topic + part)), mirror + part));
        Stream<SchemaId> moved =
                source.mirrors().contextsOf(topic).keySet().stream().map(id -> new SchemaId(false, 0, id));
        Stream.concat(moved, seen.stream()).forEach(id -> {
            List<Subject> holders = holders(id).map(Version::subject).distinct().toList();
            if (holders.stream().noneMatch(subjects::containsKey)) {
                List<Subject> usable =
                        holders.stream().filter(this::mayBeUsedHere).toList();
                usable.forEach(subject -> subjects.put(subject, renamed(subject.name())));
                // That of another topic must not become part of the target's subject of its name.
                holders.stream()
                        .limit(usable.isEmpty() ? 1 : 0)
                        .forEach(subject -> subjects.put(subject, mirror + "-" + subject.name()));
            }
        });
        return subjects;
    }

    /** The source's versions that the id stands for in this topic. */
    public Stream<Version> holders(SchemaId id) {
        return id.contextsIn(source, topic).flatMap(within -> id.holders(source, Subject.scope(within)));
    }

    private boolean mayBeUsedHere(Subject subject) {
        String owner = Subjects.topicOf(subject.name());
        return owner.equals(topic) || owner.startsWith("subject:");
    }

    private String renamed(String subject) {
        return subject.startsWith(topic + "-") ? mirror + subject.substring(topic.length()) : subject;
    }

    private void copy(Subject origin, String name) {
        List<Version> versions = source.versions(origin).toList();
        if (versions.isEmpty()) {
            return;
        }
        Subject plain = plain(name);
        Subject away = new Subject(context, name);
        Subject home = target.aliased(plain);
        boolean isOwn = Subjects.topicOf(name).equals(mirror);
        boolean agrees = home.equals(plain) && placements.agree(origin, plain);
        List<Version> lacking = versions.stream()
                .filter(version -> !placements.follow(version, resolving(version, name)))
                .toList();

        // The whole subject moves, so that its latest version and its compatibility stay what they were.
        boolean moves = isOwn && agrees && lacking.stream().anyMatch(version -> !placements.fits(version, plain));
        for (Version version : moves ? versions : lacking) {
            if (!moves && agrees && isWelcomeIn(plain, version)) {
                placements.put(version, plain);
            } else {
                moves &= putAway(version, away);
            }
        }
        if (moves) {
            settings.add(new Change.OfConsumers(plain, Set.of()));
            settings.add(new Change.OfConfig(plain, aliasOf(away)));
            copySettings(origin, away);
        } else if (home.equals(away) || (agrees && isOwn)) {
            copySettings(origin, home);
        }
    }

    private boolean isWelcomeIn(Subject plain, Version version) {
        return !isMarked(version) && placements.fits(version, plain);
    }

    /** Where a reader of the topic looks for the version's id. */
    private Subject resolving(Version version, String name) {
        String marked = target.mirrors().contextOf(mirror, version.id());
        return marked.equals(DEFAULT_CONTEXT) ? target.aliased(plain(name)) : new Subject(marked, name);
    }

    private boolean isMarked(Version version) {
        return target.mirrors().contextsOf(mirror).containsKey(version.id());
    }

    private boolean putAway(Version version, Subject away) {
        Optional<String> obstacle = obstacle(version, away);
        obstacle.ifPresentOrElse(why -> conflicts.put(version, why), () -> {
            placements.put(version, away);
            if (!isMarked(version)) {
                settings.add(new Change.OfMirroredId(mirror, version.id(), context));
            }
        });
        return obstacle.isEmpty();
    }

    private Optional<String> obstacle(Version version, Subject away) {
        Optional<Version> rival = PARTS.stream()
                .flatMap(part -> target.withId(version.id(), resolving(version, mirror + part)))
                .filter(holder -> !holder.content().equals(version.content()))
                .findFirst();
        if (rival.isPresent()
                || !Set.of(DEFAULT_CONTEXT, context).contains(target.mirrors().contextOf(mirror, version.id()))) {
            return Optional.of("the records of " + mirror + " already use the id " + version.id()
                    + " for another schema. Give the topic another name, or delete that version for good");
        }
        boolean usersOwn = !target.mirrors().owns(context)
                && target.within(Subject.scope(context)).findAny().isPresent();
        return Optional.of("the context " + context + " has other schemas in the way of the id " + version.id()
                        + ". Name another in corvid.schemas.context")
                .filter(why -> usersOwn || !placements.fits(version, away));
    }

    private void copySettings(Subject origin, Subject home) {
        Config config = source.config(origin);
        if (!config.equals(target.config(home))
                && target.ownConfig(home).filter(config::equals).isEmpty()) {
            settings.add(new Change.OfConfig(home, config));
        }
        if (!source.consumers(origin).equals(target.consumers(home))) {
            settings.add(new Change.OfConsumers(home, source.consumers(origin)));
        }
    }

    private static Config aliasOf(Subject subject) {
        return new Config(null, null, null, null, null, null, subject.qualified(), null, null, null, null);
    }

    private static Subject plain(String name) {
        return new Subject(DEFAULT_CONTEXT, name);
    }
}
