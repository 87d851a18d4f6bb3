package io.corvid.s3.archive.restore;

import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.SchemaId;
import io.corvid.registry.model.Version;
import io.corvid.registry.store.Replay;
import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Holding;
import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.format.Survey;
import io.corvid.transfer.guard.ClusterGuards;
import io.corvid.transfer.guard.SchemaIds;
import io.corvid.transfer.guard.SchemaLog;
import io.corvid.transfer.guard.SchemaPlan;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings the schemas of restored topics as a mirror does, each with its id. It is for one thread. */
final class Schemas implements AutoCloseable {
    private static final String REMEDY = "Check that the restore may read it";

    private final Catalog source;
    private final @Nullable SchemaLog target;
    private final Target place;
    private final String context;
    private final Map<String, Set<SchemaId>> admitted = new HashMap<>();

    private Schemas(Catalog source, @Nullable SchemaLog target, Target place, String context) {
        this.source = source;
        this.target = target;
        this.place = place;
        this.context = context;
    }

    /** Reads the archive's. */
    static Schemas of(Archive archive, Survey survey, Request request, Target place, Collection<String> warnings)
            throws IOException {
        Catalog source = new Catalog();
        Survey.Registry registry = survey.registry();
        Optional<String> topic = Optional.empty();
        if (registry != null) {
            topic = new ClusterGuards(place.cluster()).registryTopic();
            if (topic.isEmpty()) {
                warnings.add("The archive has schemas, and the cluster shows no registry of Corvid's. Run 'corvid "
                        + "feature install registry', and restore again.");
            } else {
                // A record from before a point in time may well name a schema that is stamped later.
                Stretch all = Stretch.of(archive, Holding.of(archive, registry), request.ofAllTime(), warnings);
                Replay replay = new Replay(source);
                for (Stretch.Step step : all.steps()) {
                    step.among(archive.read(all.log(), step.piece()))
                            .forEach(item -> replay.read(item.key(), item.value(), item.offset(), item.timestamp()));
                }
            }
        }
        return new Schemas(
                source,
                topic.map(name -> new SchemaLog(place.cluster(), name)).orElse(null),
                place,
                "." + archive.name());
    }

    /** Brings the topic's own subjects, and returns what could not be. */
    List<String> bring(Plan.Topic topic) throws IOException {
        SchemaLog log = target;
        if (log == null) {
            return List.of();
        }
        return copy(log, topic, Set.of()).conflicts().values().stream()
                .distinct()
                .map(why -> "Schemas of " + topic.name() + ": " + why + ".")
                .toList();
    }

    /** The ids that collided with the target's own. */
    List<String> moved(Plan.Topic topic) {
        return Optional.ofNullable(target).stream()
                .flatMap(log -> log.catalog().mirrors().contextsOf(topic.name()).entrySet().stream())
                .map(mark -> "Schema " + mark.getKey() + " in " + topic.name() + " is that of the context "
                        + mark.getValue() + ", where a reader must look for it.")
                .toList();
    }

    /** Returns once the ids in these records mean the same on the target. */
    void admit(Plan.Topic topic, List<Item> items) throws IOException {
        SchemaLog log = target;
        if (log == null) {
            return;
        }
        Set<SchemaId> known = admitted.computeIfAbsent(topic.name(), name -> new HashSet<>());
        Set<SchemaId> ids = new HashSet<>();
        items.forEach(item -> SchemaIds.find(item.key(), item.value(), item.headers(), ids::add));
        SchemaPlan plan = plan(log, topic);
        ids.removeIf(id -> known.contains(id) || plan.holders(id).findAny().isEmpty());
        if (!ids.isEmpty()) {
            Map<Version, String> conflicts = copy(log, topic, ids).conflicts();
            Optional<String> conflict = ids.stream()
                    .flatMap(plan::holders)
                    .flatMap(version -> Stream.ofNullable(conflicts.get(version)))
                    .findFirst();
            if (conflict.isPresent()) {
                throw new IOException(conflict.get());
            }
            known.addAll(ids);
        }
    }

    private SchemaPlan.Outcome copy(SchemaLog log, Plan.Topic topic, Set<SchemaId> ids) throws IOException {
        log.catchUp(REMEDY);
        SchemaPlan.Outcome foreseen = plan(log, topic).make(ids);
        if (!foreseen.changes().isEmpty()) {
            place.witness()
                    .run(
                            SchemaLog.acts(foreseen.changes()),
                            () -> log.commit(() -> plan(log, topic).make(ids).changes()));
        }
        return foreseen;
    }

    private SchemaPlan plan(SchemaLog log, Plan.Topic topic) {
        return new SchemaPlan(source, log.catalog(), topic.source().name(), topic.name(), context);
    }

    @Override
    public void close() {
        if (target != null) {
            target.close();
        }
    }
}
