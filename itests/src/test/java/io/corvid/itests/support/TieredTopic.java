package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;

/** A tiered topic with one partition, which remembers what it was sent. It keeps its local copy until told. */
public final class TieredTopic {
    public static final int RECORDS_IN_MB = 1000;

    private final Clients clients;
    private final S3 s3;
    private final String name;
    private final List<String> sent = new ArrayList<>();

    /** In segments of 1 MB. */
    public TieredTopic(Clients clients, S3 s3) {
        this(clients, s3, 1, Map.of());
    }

    public TieredTopic(Clients clients, S3 s3, int replicas, Map<String, String> settings) {
        this.clients = clients;
        this.s3 = s3;
        Map<String, String> all = new HashMap<>(Map.of("remote.storage.enable", "true", "segment.bytes", "1048576"));
        all.putAll(settings);
        name = clients.topic(1, replicas, all);
    }

    private TieredTopic(TieredTopic deleted) {
        clients = deleted.clients;
        s3 = deleted.s3;
        name = clients.create(deleted.name);
    }

    /** A new topic with the name of this deleted one. */
    public TieredTopic again() {
        return new TieredTopic(this).set(Map.of("remote.storage.enable", "true"));
    }

    /** All that it is sent makes one segment, which stays open until the local copy is dropped. */
    public static TieredTopic ofOneSegment(Clients clients, S3 s3) {
        return new TieredTopic(clients, s3, 1, Map.of("segment.bytes", Integer.toString(1 << 30)));
    }

    /** Gives the node the bucket, and has Kafka copy and delete without its usual pauses. */
    public static Node hurried(Node node, S3 s3) {
        return s3.configure(node)
                .set("log.initial.task.delay.ms", 100)
                .set("log.retention.check.interval.ms", 200)
                .set("log.segment.delete.delay.ms", 100)
                .set("remote.log.manager.task.interval.ms", 200);
    }

    /** The same, with the feature. */
    public static Node tiering(Node node, S3 s3) {
        return hurried(node, s3).set("corvid.features", "broker,s3-tiered");
    }

    public String name() {
        return name;
    }

    public TieredTopic send(int megabytes) {
        List<String> values = IntStream.range(sent.size(), sent.size() + megabytes * RECORDS_IN_MB)
                .mapToObj(number -> "%07d:".formatted(number).repeat(125))
                .toList();
        clients.send(name, values);
        sent.addAll(values);
        return this;
    }

    /** Changes the settings in one step. */
    public TieredTopic set(Map<String, String> settings) {
        List<AlterConfigOp> changes = settings.entrySet().stream()
                .map(each ->
                        new AlterConfigOp(new ConfigEntry(each.getKey(), each.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        clients.admin(admin -> admin.incrementalAlterConfigs(
                        Map.of(new ConfigResource(ConfigResource.Type.TOPIC, name), changes))
                .all());
        return this;
    }

    /** From now on even the open segment is closed, copied and deleted as soon as may be. */
    public TieredTopic dropLocalCopy() {
        return set(Map.of("local.retention.ms", "1"));
    }

    public TieredTopic awaitOnlyRemote() {
        long end = offset(OffsetSpec.latest());
        Poll.eventually()
                .untilAsserted(() -> assertThat(offset(OffsetSpec.earliestLocal()))
                        .as("the first local offset")
                        .isGreaterThanOrEqualTo(end));
        return this;
    }

    public TieredTopic moveToS3() {
        return dropLocalCopy().awaitOnlyRemote();
    }

    public long offset(OffsetSpec which) {
        TopicPartition partition = new TopicPartition(name, 0);
        return clients.admin(
                        admin -> admin.listOffsets(Map.of(partition, which)).partitionResult(partition))
                .offset();
    }

    /** Checks that a consumer gets each record once, in order. */
    public void assertWhole() {
        List<String> values = clients.values(name);
        assertThat(values.size()).isEqualTo(sent.size());
        assertThat(values.equals(sent))
                .as("the records are those that were sent")
                .isTrue();
    }

    public List<String> keys() {
        return s3.keys("tiered/" + name + "/");
    }

    public List<String> uploads() {
        return s3.uploads("tiered/" + name + "/");
    }

    public boolean isTargetOf(S3Proxy.Request request) {
        return request.target().contains("/tiered/" + name + "/");
    }

    public boolean isDownloadedBy(S3Proxy.Request request) {
        return isTargetOf(request) && request.method().equals("GET");
    }

    /** One of Kafka's counters for this topic, such as {@code RemoteFetchErrorsPerSec}. */
    public double count(Node node, String meter) {
        return metric(node, meter, "Count");
    }

    public double metric(Node node, String metric, String attribute) {
        try (Jmx jmx = node.jmx()) {
            String bean = "kafka.server:type=BrokerTopicMetrics,name=" + metric + ",topic=" + name;
            return jmx.sum(bean, attribute);
        }
    }

    /** What Kafka says that it takes on the node's disk, as the status would print that. */
    public String localSize(Node node) {
        try (Jmx jmx = node.jmx()) {
            double bytes = jmx.sum("kafka.log:type=Log,name=Size,partition=0,topic=" + name, "Value");
            return String.format(Locale.ROOT, "%.1f MB", bytes / (1 << 20));
        }
    }

    public void delete() {
        clients.admin(admin -> admin.deleteTopics(List.of(name)).all());
    }

    public void awaitNoObjects() {
        Poll.eventually().untilAsserted(() -> assertThat(keys()).isEmpty());
    }
}
