package io.corvid.s3.archive.record;

import io.corvid.s3.archive.format.Log;
import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * The offsets of an archive's own group, which say how much is in the bucket. Each names the archive and the topic by
 * their ids, since an offset that someone else has set, or that outlived either, must not be believed.
 */
public record Receipts(Cluster cluster, String group) {
    static OffsetAndMetadata of(String archiveId, Log log, long stored) {
        return new OffsetAndMetadata(stored, label(archiveId, log));
    }

    private static String label(String archiveId, Log log) {
        return "1 " + archiveId + " " + log.topicId();
    }

    /** Answers 0 where nothing is known. */
    public ToLongFunction<Log> read(String archiveId) throws IOException {
        Map<TopicPartition, OffsetAndMetadata> offsets = cluster.ask(
                "read the offsets of " + group,
                admin -> admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
        return log -> Optional.ofNullable(offsets.get(new TopicPartition(log.topic(), log.partition())))
                .filter(offset -> offset.metadata().equals(label(archiveId, log)))
                .map(OffsetAndMetadata::offset)
                .orElse(0L);
    }
}
