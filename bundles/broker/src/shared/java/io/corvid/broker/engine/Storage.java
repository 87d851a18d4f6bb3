package io.corvid.broker.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.api.node.Node.FirstStart;
import io.corvid.broker.engine.FormatRule.Voters;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.metadata.properties.MetaPropertiesEnsemble;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.raft.DynamicVoters;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Kafka's directories: checks that they are free and this node's, and formats empty ones where that is safe. */
final class Storage {
    private static final Logger LOG = LoggerFactory.getLogger(Storage.class);

    private final KafkaConfig config;
    private final ClusterIdentity identity;
    private final Set<String> directories = new TreeSet<>();

    Storage(KafkaConfig config, ClusterIdentity identity) {
        this.config = config;
        this.identity = identity;
        directories.addAll(Release.logDirs(config));
        directories.add(config.metadataLogDir());
    }

    /** Writes nothing unless every check has passed. */
    void prepare() throws StartRefused {
        for (String directory : directories) {
            refuseIfLocked(directory);
        }
        if (Quorum.usesZooKeeper(config)) {
            return; // There the broker takes the cluster's id from ZooKeeper, and checks its storage against that.
        }
        MetaPropertiesEnsemble found = load();
        Optional<String> clusterId = found.clusterId().or(this::configuredId);
        if (found.emptyLogDirs().isEmpty()) {
            QuorumProbe.refuseForeignCluster(config, clusterId.orElseThrow());
            if (identity.firstStart() == FirstStart.BOOTSTRAP) {
                LOG.warn(
                        "The storage is already formatted. Leave --bootstrap out, lest it format a lost disk one day.");
            }
            return;
        }
        Voters voters = decide(found);
        Optional<DynamicVoters> firstVoters = firstVoters(voters);
        if (clusterId.isPresent()) {
            QuorumProbe.refuseForeignCluster(config, clusterId.get());
        }
        format(clusterId.orElseGet(() -> Uuid.randomUuid().toString()), firstVoters);
    }

    private Optional<String> configuredId() {
        return Optional.of(identity.clusterId()).filter(id -> !id.isEmpty());
    }

    /** Kafka takes this lock only after it has opened the metadata log, which may be in the same directory. */
    private static void refuseIfLocked(String directory) throws StartRefused {
        try (FileChannel lock = FileChannel.open(Path.of(directory, ".lock"), StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                throw new StartRefused("The log directory " + directory
                        + " is locked by another process. Stop that Kafka or Corvid node, or change log.dirs.");
            }
        } catch (IOException e) {
            // No lock file means no lock; a failed disk is Kafka's to take offline.
            LOG.debug("No lock to test in {}: {}", directory, e.toString());
        }
    }

    private MetaPropertiesEnsemble load() throws StartRefused {
        try {
            MetaPropertiesEnsemble found = new MetaPropertiesEnsemble.Loader()
                    .addMetadataLogDir(config.metadataLogDir())
                    .addLogDirs(directories)
                    .load();
            found.verify(
                    Optional.empty(),
                    OptionalInt.of(config.nodeId()),
                    EnumSet.noneOf(MetaPropertiesEnsemble.VerificationFlag.class));
            Optional<String> stored = found.clusterId();
            if (stored.isPresent() && configuredId().isPresent() && !stored.equals(configuredId())) {
                throw new StartRefused("The storage in " + directories + " belongs to cluster " + stored.get()
                        + ", but corvid.cluster.id is " + identity.clusterId() + ". Correct that setting or log.dirs.");
            }
            return found;
        } catch (IOException | RuntimeException e) {
            throw new StartRefused(
                    "The storage cannot be used: " + StartRefused.reason(e) + ". Check log.dirs and node.id.", e);
        }
    }

    private Voters decide(MetaPropertiesEnsemble found) throws StartRefused {
        FormatRule rule = new FormatRule(
                Quorum.isBroker(config),
                Quorum.isController(config),
                Quorum.isStatic(config),
                Quorum.peers(config).isEmpty(),
                Quorum.listensOnLoopbackOnly(config));
        try {
            for (String directory : found.emptyLogDirs()) {
                File[] partitions = new File(directory)
                        .listFiles(file -> file.isDirectory() && file.getName().matches(".+-\\d+"));
                if (partitions != null && partitions.length > 0) {
                    throw new StartRefused(directory + " holds partitions but no meta.properties. Restore that file.");
                }
            }
            return rule.decide(identity, !found.logDirProps().isEmpty());
        } catch (StartRefused e) {
            throw new StartRefused(
                    "The storage in " + String.join(", ", found.emptyLogDirs()) + " is not formatted, and stays so: "
                            + e.getMessage(),
                    e);
        }
    }

    private Optional<DynamicVoters> firstVoters(Voters voters) throws StartRefused {
        return switch (voters) {
            case NONE -> Optional.empty();
            case THIS_NODE ->
                Optional.of(DynamicVoters.parse(
                        config.nodeId() + "@" + Quorum.ownAddress(config) + ":" + Uuid.randomUuid()));
            case INITIAL_CONTROLLERS -> Optional.of(initialControllers());
        };
    }

    private DynamicVoters initialControllers() throws StartRefused {
        DynamicVoters voters;
        try {
            voters = DynamicVoters.parse(identity.initialControllers().replaceAll("\\s", ""));
        } catch (IllegalArgumentException e) {
            throw new StartRefused(
                    "corvid.cluster.initial.controllers is malformed: " + StartRefused.reason(e)
                            + ". Copy it from 'corvid cluster init'.",
                    e);
        }
        if (!voters.voters().containsKey(config.nodeId())) {
            throw new StartRefused("Node " + config.nodeId()
                    + " is not among corvid.cluster.initial.controllers. Start it with --join, not --bootstrap.");
        }
        return voters;
    }

    private void format(String clusterId, Optional<DynamicVoters> firstVoters) throws StartRefused {
        Formatter formatter = Release.formatter(config)
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                .setNodeId(config.nodeId())
                .setClusterId(clusterId)
                .setIgnoreFormatted(true)
                .setControllerListenerName(
                        Release.controllerListenerNames(config).get(0))
                .setMetadataLogDirectory(config.metadataLogDir())
                .setHasDynamicQuorum(!Quorum.isStatic(config))
                .setDirectories(directories);
        firstVoters.ifPresent(formatter::setInitialControllers);
        try {
            formatter.run();
        } catch (Exception e) {
            throw new StartRefused(
                    "Cannot format the storage: " + StartRefused.reason(e) + ". Check that this user may write there.",
                    e);
        }
        LOG.info("Formatted {} for cluster {}", String.join(", ", directories), clusterId);
    }
}
