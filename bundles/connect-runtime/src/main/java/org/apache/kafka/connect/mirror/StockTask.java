package org.apache.kafka.connect.mirror;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.jspecify.annotations.Nullable;

/**
 * Opens the parts of {@link MirrorSourceTask} that others rely on: its settings, the keys of its offsets, its metrics
 * and the offset syncs that checkpoints are made from. That task hides its consumer, and passes over lost records.
 */
public final class StockTask implements AutoCloseable {
    private final MirrorSourceTaskConfig config;
    private final @Nullable MirrorSourceLegacyMetrics legacyMetrics;
    private final @Nullable MirrorSourceMetrics metrics;
    private final @Nullable OffsetSyncWriter syncs;

    public StockTask(Map<String, String> settings, SourceTaskContext context) {
        config = new MirrorSourceTaskConfig(settings);
        List<String> formats = config.metricNamesFormats();
        legacyMetrics = formats.contains(MirrorConnectorConfig.METRIC_NAMES_LEGACY) ? config.legacyMetrics() : null;
        metrics = formats.contains(MirrorConnectorConfig.METRIC_NAMES_NEW)
                ? config.metrics(context.pluginMetrics())
                : null;
        syncs = config.emitOffsetSyncsEnabled() ? new OffsetSyncWriter(config) : null;
    }

    public int index() {
        return config.getInt(MirrorConnectorConfig.TASK_INDEX);
    }

    public Set<TopicPartition> partitions() {
        return config.taskTopicPartitions();
    }

    public Map<String, Object> consumerSettings() {
        return config.sourceConsumerConfig("replication-consumer");
    }

    public Duration pollTimeout() {
        return config.consumerPollTimeout();
    }

    /** Under which Connect keeps the partition's offset. */
    public Map<String, Object> offsetKey(TopicPartition source) {
        return MirrorUtils.wrapPartition(source, config.sourceClusterAlias());
    }

    public void polled(TopicPartition target, ConsumerRecord<byte[], byte[]> record, long now) {
        long bytes = Math.max(0, record.serializedValueSize());
        if (legacyMetrics != null) {
            legacyMetrics.recordAge(target, now - record.timestamp());
            legacyMetrics.recordBytes(target, bytes);
        }
        if (metrics != null) {
            metrics.recordAge(target, now - record.timestamp());
            metrics.recordBytes(target, bytes);
        }
    }

    public void stored(TopicPartition source, TopicPartition target, long offset, long timestamp, RecordMetadata copy) {
        long latency = System.currentTimeMillis() - timestamp;
        if (legacyMetrics != null) {
            legacyMetrics.countRecord(target);
            legacyMetrics.replicationLatency(target, latency);
        }
        if (metrics != null) {
            metrics.countRecord(target);
            metrics.replicationLatency(target, latency);
        }
        if (syncs != null) {
            syncs.maybeQueueOffsetSyncs(source, offset, copy.offset());
            syncs.firePendingOffsetSyncs();
        }
    }

    public void commit() {
        if (syncs != null) {
            syncs.promoteDelayedOffsetSyncs();
            syncs.firePendingOffsetSyncs();
        }
    }

    @Override
    public void close() {
        Utils.closeQuietly(syncs, "offset syncs");
        Utils.closeQuietly(legacyMetrics, "metrics");
    }
}
