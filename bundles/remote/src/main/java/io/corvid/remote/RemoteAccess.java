package io.corvid.remote;

import static io.corvid.remote.Clients.await;
import static java.util.Objects.requireNonNull;

import io.corvid.api.cluster.ClusterAccess;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** The way from this node's services to a cluster of which it is only a client. */
record RemoteAccess(String clusterId, Clients clients) implements ClusterAccess {
    private static final String REPLICAS = "offsets.topic.replication.factor";

    @Override
    public <T> T connect(Function<Map<String, Object>, T> factory) throws IOException {
        return clients.connect(factory);
    }

    @Override
    public void ensureTopic(String name, Map<String, String> settings) throws IOException {
        try {
            Admin admin = clients.admin();
            try {
                ensure(admin, name, settings);
            } finally {
                admin.close(Duration.ZERO);
            }
        } catch (AuthorizationException e) {
            throw new IOException(
                    "the cluster does not let this node see, create or configure " + name + ". Allow it all on that "
                            + "topic, and DescribeConfigs on the cluster",
                    e);
        } catch (KafkaException e) {
            throw new IOException("the topic " + name + " cannot be prepared: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
    }

    private static void ensure(Admin admin, String name, Map<String, String> settings)
            throws IOException, InterruptedException {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
        Config present;
        try {
            present = settingsOf(admin, topic);
        } catch (UnknownTopicOrPartitionException e) {
            create(admin, new NewTopic(name, 1, replicas(admin)).configs(settings));
            return;
        }
        List<AlterConfigOp> changes = settings.entrySet().stream()
                .filter(wanted -> !wanted.getValue().equals(valueIn(present, wanted.getKey())))
                .map(wanted -> new AlterConfigOp(
                        new ConfigEntry(wanted.getKey(), wanted.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        if (!changes.isEmpty()) {
            await(admin.incrementalAlterConfigs(Map.of(topic, changes)).all());
        }
    }

    private static void create(Admin admin, NewTopic topic) throws InterruptedException {
        try {
            await(admin.createTopics(List.of(topic)).all());
        } catch (TopicExistsException e) {
            return; // Another node was quicker.
        }
    }

    private static short replicas(Admin admin) throws IOException, InterruptedException {
        Node broker = await(admin.describeCluster().nodes()).stream()
                .findAny()
                .orElseThrow(() -> new IOException("the cluster has no live broker"));
        String replicas =
                valueIn(settingsOf(admin, new ConfigResource(ConfigResource.Type.BROKER, broker.idString())), REPLICAS);
        if (replicas == null) {
            throw new IOException("the cluster does not tell its " + REPLICAS + ". Create the topic yourself");
        }
        return Short.parseShort(replicas);
    }

    private static Config settingsOf(Admin admin, ConfigResource resource) throws InterruptedException {
        return await(
                requireNonNull(admin.describeConfigs(List.of(resource)).values().get(resource)));
    }

    private static @Nullable String valueIn(Config settings, String key) {
        ConfigEntry entry = settings.get(key);
        return entry == null ? null : entry.value();
    }

    @Override
    public void adoptTopic(String name) {
        // Only that cluster's own rules can guard it.
    }
}
