package io.corvid.broker.engine.tiered;

import static scala.jdk.javaapi.CollectionConverters.asJavaCollection;

import io.corvid.broker.engine.cluster.MetadataFeed;
import io.corvid.kafka.tiered.TieredLogs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import kafka.server.BrokerServer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.server.log.remote.storage.RemoteLogMetadataManager;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentState;
import org.apache.kafka.server.log.remote.storage.RemoteStorageException;
import org.apache.kafka.storage.internals.log.LogSegment;
import org.apache.kafka.storage.internals.log.UnifiedLog;

/** A running broker's tiered logs. */
public record BrokerTiers(BrokerServer broker, MetadataFeed feed, long startMillis) implements TieredLogs {
    public static Stream<UnifiedLog> tieredLogs(BrokerServer broker) {
        return asJavaCollection(broker.logManager().allLogs()).stream().filter(UnifiedLog::remoteLogEnabled);
    }

    @Override
    public String clusterId() {
        return broker.clusterId();
    }

    @Override
    public Usage usage() {
        List<UnifiedLog> logs = tieredLogs(broker).toList();
        List<UnifiedLog> led = logs.stream()
                .filter(log -> broker.replicaManager()
                        .onlinePartition(log.topicPartition())
                        .exists(partition -> partition.isLeader()))
                .toList();
        List<LogSegment> backlog = led.stream().flatMap(BrokerTiers::backlog).toList();
        return new Usage(
                logs.size(),
                logs.stream().mapToLong(UnifiedLog::size).sum(),
                led.stream().mapToLong(this::remoteBytes).sum(),
                backlog.stream().mapToLong(LogSegment::size).sum(),
                backlog.size());
    }

    private static Stream<LogSegment> backlog(UnifiedLog log) {
        long copied = log.highestOffsetInRemoteStorage();
        long active = log.activeSegment().baseOffset();
        return log.logSegments().stream()
                .filter(segment -> !log.config().remoteLogCopyDisable())
                .filter(segment -> segment.baseOffset() > copied && segment.baseOffset() < active);
    }

    private long remoteBytes(UnifiedLog log) {
        return remoteSegments(log).stream()
                .filter(segment -> segment.state() == RemoteLogSegmentState.COPY_SEGMENT_FINISHED)
                .mapToLong(RemoteLogSegmentMetadata::segmentSizeInBytes)
                .sum();
    }

    /** None until Kafka has read all that was noted about the partition before it came to this broker. */
    private List<RemoteLogSegmentMetadata> remoteSegments(UnifiedLog log) {
        TopicIdPartition partition = new TopicIdPartition(log.topicId().orElse(Uuid.ZERO_UUID), log.topicPartition());
        List<RemoteLogSegmentMetadata> all = new ArrayList<>();
        try {
            if (segments().isReady(partition)) {
                segments().listRemoteLogSegments(partition).forEachRemaining(all::add);
            }
            return all;
        } catch (RemoteStorageException | KafkaException | IllegalStateException notLoadedYet) {
            return List.of();
        }
    }

    @Override
    public List<RemoteLogSegmentMetadata> abandoned() {
        return tieredLogs(broker)
                .map(this::remoteSegments)
                .flatMap(all -> all.stream().filter(segment -> isOrphan(segment) && isCopiedAgain(segment, all)))
                .toList();
    }

    /** Another broker may yet finish what it has begun, and so may this one since its start. */
    private boolean isOrphan(RemoteLogSegmentMetadata segment) {
        return segment.state() == RemoteLogSegmentState.COPY_SEGMENT_STARTED
                && segment.brokerId() == broker.config().nodeId()
                && segment.eventTimestampMs() < startMillis;
    }

    private static boolean isCopiedAgain(RemoteLogSegmentMetadata segment, List<RemoteLogSegmentMetadata> all) {
        return all.stream()
                .anyMatch(other -> other.state() == RemoteLogSegmentState.COPY_SEGMENT_FINISHED
                        && other.startOffset() <= segment.endOffset()
                        && other.endOffset() >= segment.endOffset());
    }

    @Override
    public boolean exists(Uuid topic) {
        // A wrong no costs the topic's objects, and either view may be a step behind the other.
        return !feed.loaded().isDone()
                || feed.image().topics().getTopic(topic) != null
                || broker.metadataCache().getTopicName(topic).isPresent();
    }

    @Override
    public Optional<RemoteLogSegmentMetadata> after(RemoteLogSegmentMetadata segment) {
        try {
            return segments()
                    .remoteLogSegmentMetadata(
                            segment.topicIdPartition(),
                            segment.segmentLeaderEpochs().lastKey(),
                            segment.endOffset() + 1);
        } catch (RemoteStorageException | KafkaException | IllegalStateException notLoadedYet) {
            return Optional.empty();
        }
    }

    private RemoteLogMetadataManager segments() {
        return broker.remoteLogManagerOpt().get().remoteLogMetadataManager();
    }
}
