package io.corvid.s3.archive.connect;

import io.corvid.s3.archive.record.Readers;
import io.corvid.s3.archive.record.Tap;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.jspecify.annotations.Nullable;

/** Connect's consumer, which does not say when it has passed markers. A reader of its own finds that out. */
final class ContextTap implements Tap, AutoCloseable {
    private final SinkTaskContext context;
    private final Cluster cluster;
    private @Nullable Consumer<byte[], byte[]> reader;

    ContextTap(SinkTaskContext context, Cluster cluster) {
        this.context = context;
        this.cluster = cluster;
    }

    @Override
    public void seek(TopicPartition partition, long offset) {
        context.offset(partition, offset);
    }

    @Override
    public void pause(Collection<TopicPartition> partitions) {
        context.pause(partitions.toArray(TopicPartition[]::new));
    }

    @Override
    public void resume(Collection<TopicPartition> partitions) {
        context.resume(partitions.toArray(TopicPartition[]::new));
    }

    @Override
    public boolean isVoid(TopicPartition partition, Range range) throws IOException {
        if (Readers.stableEnd(cluster, partition) < range.end()) {
            return false;
        }
        if (reader == null) {
            reader = Readers.open(cluster, Map.of("fetch.max.wait.ms", 5));
        }
        return Readers.scan(cluster, reader, partition, range, item -> false);
    }

    @Override
    public void close() {
        Readers.close(reader, Duration.ZERO);
    }
}
