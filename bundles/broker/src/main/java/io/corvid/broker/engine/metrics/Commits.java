package io.corvid.broker.engine.metrics;

import io.corvid.api.cluster.ClusterAccess;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsResult;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListGroupsResult;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.jspecify.annotations.Nullable;

/** Asks the cluster's coordinators for the offsets of all groups. It is thread-safe. */
final class Commits implements AutoCloseable {
    private static final int LIMIT_MILLIS = 10_000;
    private static final Set<GroupType> WITH_OFFSETS = Set.of(GroupType.CLASSIC, GroupType.CONSUMER, GroupType.STREAMS);

    record Commit(String group, TopicPartition partition, long offset) {}

    /** It is not whole if a coordinator did not answer. */
    record Found(List<Commit> commits, boolean whole) {}

    private final ClusterAccess cluster;
    private @Nullable Admin admin;
    private boolean closed;

    Commits(ClusterAccess cluster) {
        this.cluster = cluster;
    }

    Found on(Predicate<TopicPartition> wanted) throws IOException, ExecutionException, InterruptedException {
        ListGroupsResult listed = admin().listGroups();
        Map<String, ListConsumerGroupOffsetsSpec> groups = new HashMap<>();
        listed.valid().get().stream()
                .filter(group -> WITH_OFFSETS.contains(group.type().orElse(GroupType.CLASSIC)))
                .forEach(group -> groups.put(group.groupId(), new ListConsumerGroupOffsetsSpec()));
        boolean whole = listed.errors().get().isEmpty();
        List<Commit> commits = new ArrayList<>();
        ListConsumerGroupOffsetsResult answers = admin().listConsumerGroupOffsets(groups);
        for (String group : groups.keySet()) {
            try {
                answers.partitionsToOffsetAndMetadata(group).get().forEach((partition, commit) -> {
                    if (commit != null && wanted.test(partition)) {
                        commits.add(new Commit(group, partition, commit.offset()));
                    }
                });
            } catch (ExecutionException e) {
                whole &= e.getCause() instanceof GroupIdNotFoundException;
            }
        }
        return new Found(commits, whole);
    }

    /** It is made late, so a node that nobody scrapes has no client. */
    private synchronized Admin admin() throws IOException {
        if (closed) {
            throw new IOException("the broker core has stopped");
        }
        if (admin == null) {
            admin = cluster.connect(settings -> {
                settings.put("client.id", "corvid-lag");
                settings.put("enable.metrics.push", false);
                settings.put("request.timeout.ms", LIMIT_MILLIS / 2);
                settings.put("default.api.timeout.ms", LIMIT_MILLIS);
                return Admin.create(settings);
            });
        }
        return admin;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
