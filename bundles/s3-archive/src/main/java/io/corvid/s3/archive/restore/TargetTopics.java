package io.corvid.s3.archive.restore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.corvid.credentials.Causes;
import io.corvid.transfer.cluster.Answer;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.jspecify.annotations.Nullable;

/** Looks at, makes and configures the topics of a restore. */
record TargetTopics(Cluster cluster) {
    private static final Duration GLANCE = Duration.ofMillis(100);

    /** Something that a cluster will soon show. */
    interface Condition {
        boolean holds() throws IOException;
    }

    /** Returns whether it came about in time. */
    static boolean await(Condition condition) throws IOException {
        long deadline = System.nanoTime() + Cluster.LIMIT.toNanos();
        while (!condition.holds()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            pause(GLANCE);
        }
        return true;
    }

    static void pause(Duration time) throws InterruptedIOException {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }

    /** Those that exist. */
    Map<String, Claim.Present> look(Collection<String> names) throws IOException {
        Topics topics = new Topics(cluster);
        Map<String, TopicDescription> described = topics.existing(names);
        Map<TopicPartition, Range> ranges = topics.rangesOf(described.values());
        Map<String, Answer<Config>> settings = topics.settings(described.keySet());
        Map<String, Claim.Present> present = new HashMap<>();
        for (TopicDescription topic : described.values()) {
            Answer<Config> answer = requireNonNull(settings.get(topic.name()));
            ClusterException failure = answer.failure();
            if (failure != null) {
                throw failure;
            }
            List<Range> partitions = IntStream.range(0, topic.partitions().size())
                    .boxed()
                    .flatMap(number -> Stream.ofNullable(ranges.get(new TopicPartition(topic.name(), number))))
                    .toList();
            if (partitions.size() < topic.partitions().size()) {
                throw ClusterException.notYet("a partition of " + topic.name() + " has no leader");
            }
            present.put(
                    topic.name(),
                    new Claim.Present(
                            topic.topicId().toString(),
                            partitions,
                            topic.partitions().get(0).replicas().size(),
                            Topics.own(answer.value().orElseThrow())));
        }
        return present;
    }

    /** Waits until each topic is served with at least so many partitions. */
    void awaitServed(Map<String, Integer> partitions) throws IOException {
        boolean served = await(() -> {
            Set<TopicPartition> known =
                    new Topics(cluster).ranges(partitions.keySet()).keySet();
            return partitions.entrySet().stream()
                    .allMatch(topic -> IntStream.range(0, topic.getValue())
                            .allMatch(number -> known.contains(new TopicPartition(topic.getKey(), number))));
        });
        if (!served) {
            throw ClusterException.notYet("some of the restored topics' partitions have no leader");
        }
    }

    int brokers() throws IOException {
        return cluster.ask("list its brokers", admin -> admin.describeCluster().nodes())
                .size();
    }

    /** What a topic that sets nothing would have, as far as a broker tells and retention goes. */
    Map<String, String> retentionDefaults() throws IOException {
        NewTopic sample = new NewTopic("corvid-" + UUID.randomUUID(), 1, (short) 1);
        CreateTopicsOptions unmade = new CreateTopicsOptions().validateOnly(true);
        try {
            return cluster
                    .ask(
                            "read its defaults",
                            admin -> admin.createTopics(List.of(sample), unmade).config(sample.name()))
                    .entries()
                    .stream()
                    .filter(entry -> entry.value() != null)
                    .collect(toMap(ConfigEntry::name, ConfigEntry::value));
        } catch (ClusterException e) {
            return Map.of();
        }
    }

    /** Returns its id. */
    String create(String name, int partitions, int replicas) throws IOException {
        NewTopic topic = new NewTopic(name, partitions, (short) replicas).configs(TopicSettings.WORKING);
        return cluster.ask(
                        "create " + name,
                        admin -> admin.createTopics(List.of(topic)).topicId(name))
                .toString();
    }

    void grow(String name, int partitions) throws IOException {
        cluster.ask(
                "add partitions to " + name,
                admin -> admin.createPartitions(Map.of(name, NewPartitions.increaseTo(partitions)))
                        .all());
    }

    /** Null deletes a setting. */
    void configure(String name, Map<String, ? extends @Nullable String> settings) throws IOException {
        if (!settings.isEmpty()) {
            cluster.ask(
                    "configure " + name,
                    admin -> admin.incrementalAlterConfigs(Map.of(Topics.resource(name), Topics.operations(settings)))
                            .all());
        }
    }

    /** Sets what the cluster takes, and returns a warning for each that it does not. */
    List<String> configureAsFarAsPossible(String name, Map<String, ? extends @Nullable String> settings)
            throws IOException {
        try {
            configure(name, settings);
            return List.of();
        } catch (ClusterException e) {
            if (e.is(AuthorizationException.class)
                    || !(e.is(InvalidConfigurationException.class) || e.is(InvalidRequestException.class))) {
                throw e;
            }
            if (settings.size() == 1) {
                return List.of(name + " did not get its "
                        + settings.keySet().iterator().next() + ": " + Causes.of(e) + ".");
            }
        }
        List<String> warnings = new ArrayList<>();
        for (Map.Entry<String, ? extends @Nullable String> setting : settings.entrySet()) {
            warnings.addAll(
                    configureAsFarAsPossible(name, Collections.singletonMap(setting.getKey(), setting.getValue())));
        }
        return warnings;
    }
}
