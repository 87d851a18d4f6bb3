package io.corvid.broker.engine.metrics;

import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.metrics.Readings;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.storage.internals.log.UnifiedLog;

/** What a broker stores. A partition's series come from its leader alone, so that sums over the cluster are right. */
public record StorageMetrics(BrokerLogs logs) implements MetricSource {
    private static final Metric EARLIEST = Metric.gauge(
            "kafka_partition_earliest_offset", "The first offset that a partition holds.", "topic", "partition");
    private static final Metric LATEST =
            Metric.gauge("kafka_partition_latest_offset", "The high watermark of a partition.", "topic", "partition");
    private static final Metric PARTITION_SIZE = Metric.gauge(
            "corvid_partition_size_bytes", "The size of a partition on the disk of its leader.", "topic", "partition");
    private static final Metric TOPIC_SIZE = Metric.gauge(
            "corvid_topic_disk_bytes", "The size of all replicas of a topic on one broker.", "topic", "broker");
    private static final Metric ONLINE =
            Metric.gauge("corvid_log_dir_online", "Whether a log directory is in service.", "broker", "directory");
    private static final Metric FREE = Metric.gauge(
            "corvid_log_dir_free_bytes", "The room that is left for a log directory.", "broker", "directory");
    private static final Metric CAPACITY = Metric.gauge(
            "corvid_log_dir_capacity_bytes", "The size of the file system of a log directory.", "broker", "directory");

    @Override
    public List<Metric> metrics() {
        return List.of(EARLIEST, LATEST, PARTITION_SIZE, TOPIC_SIZE, ONLINE, FREE, CAPACITY);
    }

    @Override
    public void read(Readings readings) {
        String broker = logs.brokerId();
        Map<String, Long> topicSizes = new HashMap<>();
        for (UnifiedLog log : logs.all()) {
            String topic = log.topicPartition().topic();
            long size = log.size();
            topicSizes.merge(topic, size, Long::sum);
            if (logs.led(log.topicPartition()).filter(log::equals).isPresent()) {
                String partition = Integer.toString(log.topicPartition().partition());
                readings.add(EARLIEST, (double) log.logStartOffset(), topic, partition);
                readings.add(LATEST, (double) log.highWatermark(), topic, partition);
                readings.add(PARTITION_SIZE, (double) size, topic, partition);
            }
        }
        topicSizes.forEach((topic, size) -> readings.add(TOPIC_SIZE, size.doubleValue(), topic, broker));
        for (File directory : logs.directories()) {
            boolean online = logs.isOnline(directory);
            readings.add(ONLINE, online, broker, directory.getPath());
            if (online) {
                readings.add(FREE, (double) directory.getUsableSpace(), broker, directory.getPath());
                readings.add(CAPACITY, (double) directory.getTotalSpace(), broker, directory.getPath());
            }
        }
    }
}
