package io.corvid.broker.engine.metrics;

import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.metrics.Readings;
import io.corvid.broker.engine.cluster.InternalSettings;
import io.corvid.broker.engine.cluster.MetadataFeed;
import java.util.List;
import kafka.server.KafkaConfig;
import kafka.server.SharedServer;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.image.MetadataImage;
import org.apache.kafka.image.TopicImage;
import org.apache.kafka.metadata.PartitionRegistration;

/** The cluster's health. The active controller alone tells it. */
public record ClusterMetrics(KafkaConfig config, SharedServer server, MetadataFeed feed) implements MetricSource {
    private static final Metric LEADS =
            Metric.gauge("corvid_quorum_leader", "Whether this node is the active controller.");
    private static final Metric BROKER_UP = Metric.gauge(
            "corvid_cluster_broker_up", "Whether a registered broker is in touch with the controller.", "broker");
    private static final Metric TOPICS = Metric.gauge("corvid_cluster_topics", "The topics of the cluster.");
    private static final Metric PARTITIONS =
            Metric.gauge("corvid_cluster_partitions", "The partitions of the cluster.");
    private static final Metric OFFLINE =
            Metric.gauge("corvid_cluster_offline_partitions", "The partitions that have no leader.");
    private static final Metric UNDER_REPLICATED = Metric.gauge(
            "corvid_cluster_under_replicated_partitions", "The partitions that have a replica out of sync.");
    private static final Metric UNDER_MIN_ISR = Metric.gauge(
            "corvid_cluster_under_min_isr_partitions", "The partitions that have too few replicas in sync for writes.");

    @Override
    public List<Metric> metrics() {
        return List.of(LEADS, BROKER_UP, TOPICS, PARTITIONS, OFFLINE, UNDER_REPLICATED, UNDER_MIN_ISR);
    }

    @Override
    public void read(Readings readings) {
        // A leader that loses its quorum steps down, while the others go on naming the last one that they knew.
        boolean leads = server.raftManager().client().leaderAndEpoch().isLeader(config.nodeId());
        readings.add(LEADS, leads);
        if (!leads) {
            return;
        }
        MetadataImage image = feed.image();
        image.cluster().brokers().forEach((id, broker) -> readings.add(BROKER_UP, !broker.fenced(), id.toString()));
        int usual =
                minimumIn(image, InternalSettings.CLUSTER_WIDE, config.getInt(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG));
        int partitions = 0;
        int offline = 0;
        int underReplicated = 0;
        int underMinimum = 0;
        for (TopicImage topic : image.topics().topicsById().values()) {
            int minimum = minimumIn(image, new ConfigResource(ConfigResource.Type.TOPIC, topic.name()), usual);
            for (PartitionRegistration partition : topic.partitions().values()) {
                // A replica that a reassignment is adding is not missed yet.
                int replicas = partition.replicas.length - partition.addingReplicas.length;
                partitions++;
                offline += partition.hasLeader() ? 0 : 1;
                underReplicated += partition.isr.length < replicas ? 1 : 0;
                underMinimum += partition.isr.length < Math.min(minimum, replicas) ? 1 : 0;
            }
        }
        readings.add(TOPICS, image.topics().topicsById().size());
        readings.add(PARTITIONS, partitions);
        readings.add(OFFLINE, offline);
        readings.add(UNDER_REPLICATED, underReplicated);
        readings.add(UNDER_MIN_ISR, underMinimum);
    }

    private static int minimumIn(MetadataImage image, ConfigResource resource, int otherwise) {
        String set = image.configs().configMapForResource(resource).get(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG);
        return set == null ? otherwise : Integer.parseInt(set.strip());
    }
}
