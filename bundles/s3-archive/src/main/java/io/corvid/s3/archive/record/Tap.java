package io.corvid.s3.archive.record;

import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.util.Collection;
import org.apache.kafka.common.TopicPartition;

/** The consumer that feeds a {@link Recorder}. It reads committed records, and resets to the earliest offset. */
public interface Tap {
    void seek(TopicPartition partition, long offset);

    void pause(Collection<TopicPartition> partitions);

    void resume(Collection<TopicPartition> partitions);

    /** For a tap that does not say how far it has read: whether the range has no committed record. */
    default boolean isVoid(TopicPartition partition, Range range) throws IOException {
        return false;
    }
}
