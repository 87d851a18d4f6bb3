package io.corvid.mirror.guard;

import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.config.FlowOptions;
import io.corvid.registry.model.SchemaId;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.guard.ClusterGuards;
import io.corvid.transfer.guard.SchemaLog;
import io.corvid.transfer.guard.SchemaPlan;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Carries out each topic's {@link SchemaPlan}, where both clusters have a registry. It is thread-safe. */
final class SchemaSync {
    /** For how long it is believed that a cluster has no registry. */
    private static final Duration ABSENCE = Duration.ofSeconds(5);
    /** Enough to load a large registry. One that has been made anew is never caught up with. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Route route;
    private final Internals internals;
    private volatile @Nullable Registries registries;
    private Optional<String> whyNot = Optional.empty();
    private volatile long soughtNanos = System.nanoTime() - ABSENCE.toNanos();
    private long currentNanos;

    SchemaSync(Route route, Internals internals) {
        this.route = route;
        this.internals = internals;
    }

    boolean crosses() {
        return registries != null;
    }

    /** Returns what differs afterwards. */
    synchronized List<String> run(Round round) throws IOException {
        seek();
        Registries both = current();
        if (both == null) {
            return whyNot.map(why -> "Schemas do not cross: " + why + ".").stream()
                    .toList();
        }
        List<String> differences = new ArrayList<>();
        for (String topic : round.survey().topics().keySet()) {
            String name = route.settings().targetTopic(topic);
            if (!round.failedOver()) {
                copy(both, topic, Set.of()).conflicts().values().stream()
                        .distinct()
                        .forEach(why -> differences.add("Schemas of " + name + ": " + why + "."));
            }
            both.target()
                    .catalog()
                    .mirrors()
                    .contextsOf(name)
                    .forEach((id, context) -> differences.add("Schema " + id + " in " + name
                            + " is that of the context " + context + ", where a reader must look for it."));
        }
        return differences;
    }

    synchronized void admit(String topic, Set<SchemaId> ids) throws IOException {
        if (registries == null && System.nanoTime() - soughtNanos > ABSENCE.toNanos()) {
            seek();
        }
        Registries both = current();
        if (both != null) {
            SchemaPlan.Outcome outcome = copy(both, topic, ids);
            SchemaPlan plan = plan(both, topic);
            Optional<String> conflict = ids.stream()
                    .flatMap(plan::holders)
                    .flatMap(version -> Stream.ofNullable(outcome.conflicts().get(version)))
                    .findFirst();
            if (conflict.isPresent()) {
                throw new IOException(conflict.get());
            }
        }
    }

    private @Nullable Registries current() throws IOException {
        Registries both = registries;
        if (both != null) {
            try {
                both.catchUp();
                currentNanos = System.nanoTime();
            } catch (IOException e) {
                if (System.nanoTime() - currentNanos > PATIENCE.toNanos()) {
                    disconnect();
                }
                throw e;
            }
        }
        return both;
    }

    private SchemaPlan.Outcome copy(Registries both, String topic, Set<SchemaId> ids) throws IOException {
        SchemaPlan.Outcome foreseen = plan(both, topic).make(ids);
        if (!foreseen.changes().isEmpty()) {
            internals.audited(
                    SchemaLog.acts(foreseen.changes()),
                    () -> both.target().commit(() -> plan(both, topic).make(ids).changes()));
        }
        return foreseen;
    }

    private SchemaPlan plan(Registries both, String topic) {
        return new SchemaPlan(
                both.source().catalog(),
                both.target().catalog(),
                topic,
                route.settings().targetTopic(topic),
                route.settings().options().context());
    }

    /** Another make of registry may not share its topic, so the target's must be known to be Corvid's. */
    private void seek() throws IOException {
        FlowOptions options = route.settings().options();
        if (!options.syncsSchemas()) {
            return;
        }
        whyNot = Optional.empty();
        Optional<String> source = topicOn(route.source(), options.sourceSchemas());
        if (source.isEmpty() && exists(ClusterGuards.USUAL_SCHEMAS)) {
            source = Optional.of(ClusterGuards.USUAL_SCHEMAS);
        }
        Optional<String> target = source.isEmpty() ? source : topicOn(route.target(), options.targetSchemas());
        if (source.isPresent() && target.isEmpty()) {
            String alias = route.target().alias();
            whyNot = Optional.of(alias + " does not show a registry of Corvid's. Run the feature registry there, or "
                    + "name its topic in " + alias + ".corvid.schemas.topic");
        }
        boolean crosses = source.isPresent() && target.isPresent() && (exists(source.get()) || whyNot.isEmpty());
        if (crosses) {
            connect(source.get(), target.get());
        } else {
            disconnect();
        }
        soughtNanos = System.nanoTime();
    }

    private void connect(String sourceTopic, String targetTopic) throws IOException {
        Registries both = registries;
        if (both == null || !both.topics().equals(List.of(sourceTopic, targetTopic))) {
            disconnect();
            registries = Registries.of(route, internals, sourceTopic, targetTopic);
            currentNanos = System.nanoTime();
        }
    }

    private static Optional<String> topicOn(Cluster cluster, String configured) throws IOException {
        return configured.isEmpty() ? new ClusterGuards(cluster).registryTopic() : Optional.of(configured);
    }

    private boolean exists(String topic) throws IOException {
        try {
            route.source()
                    .ask(
                            "read " + topic,
                            admin -> admin.describeTopics(List.of(topic)).allTopicNames());
            return true;
        } catch (ClusterException e) {
            if (e.is(AuthorizationException.class)) {
                whyNot = Optional.of(e.getMessage());
            } else if (!e.is(UnknownTopicOrPartitionException.class)) {
                throw e;
            }
            return false;
        }
    }

    /** It does not wait for a call that is under way, which then fails. */
    void disconnect() {
        Registries both = registries;
        registries = null;
        soughtNanos = System.nanoTime() - 2 * ABSENCE.toNanos();
        if (both != null) {
            both.close();
        }
    }
}
