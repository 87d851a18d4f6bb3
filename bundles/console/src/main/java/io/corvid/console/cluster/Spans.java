package io.corvid.console.cluster;

import io.corvid.transfer.cluster.Range;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Reads committed records between given offsets. */
public interface Spans {
    /**
     * Hands over each span's records in order, until the span ends, the sink says false for one of its records, or the
     * time is up.
     *
     * @return for each partition, the offset before which its span has been read
     */
    Map<TopicPartition, Long> read(
            Map<TopicPartition, Range> spans, Predicate<ConsumerRecord<byte[], byte[]>> sink, long deadlineNanos);
}
