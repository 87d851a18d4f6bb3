package io.corvid.s3.tiered;

import io.corvid.kafka.tiered.TieredLogs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentId;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;

/** A broker with one tiered partition, whose segments each have one offset. */
final class FakeLogs implements TieredLogs {
    static final TopicIdPartition PARTITION = new TopicIdPartition(new Uuid(1, 2), 7, "orders");

    final List<RemoteLogSegmentMetadata> finished = new CopyOnWriteArrayList<>();
    final List<RemoteLogSegmentMetadata> abandoned = new ArrayList<>();
    final Set<Uuid> topics = new HashSet<>(Set.of(PARTITION.topicId()));
    String clusterId = "ours";

    static RemoteLogSegmentMetadata segment(long offset, int size) {
        RemoteLogSegmentId id = new RemoteLogSegmentId(PARTITION, new Uuid(3, 4 + offset));
        return new RemoteLogSegmentMetadata(id, offset, offset, 0, 1, 0, size, Map.of(0, offset));
    }

    @Override
    public String clusterId() {
        return clusterId;
    }

    @Override
    public Usage usage() {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean exists(Uuid topic) {
        return topics.contains(topic);
    }

    @Override
    public List<RemoteLogSegmentMetadata> abandoned() {
        return abandoned;
    }

    @Override
    public Optional<RemoteLogSegmentMetadata> after(RemoteLogSegmentMetadata segment) {
        return finished.stream()
                .filter(next -> next.startOffset() == segment.endOffset() + 1)
                .findFirst();
    }
}
