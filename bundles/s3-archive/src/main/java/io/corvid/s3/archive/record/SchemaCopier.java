package io.corvid.s3.archive.record;

import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.format.Log;
import io.corvid.s3.archive.format.Piece;
import io.corvid.s3.archive.format.Survey;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Archives the registry's topic. It runs before records are stored, so that none is there without its schema. */
public final class SchemaCopier implements AutoCloseable {
    private final Archive archive;
    private final Cluster cluster;
    private @Nullable Consumer<byte[], byte[]> reader;
    private @Nullable Log copied;
    private long position;

    public SchemaCopier(Archive archive, Cluster cluster) {
        this.archive = archive;
        this.cluster = cluster;
    }

    public void catchUp(Survey.Registry registry) throws IOException {
        Log log = registry.log();
        TopicPartition partition = new TopicPartition(log.topic(), 0);
        long end = Readers.stableEnd(cluster, partition);
        if (!log.equals(copied) || position < end) {
            // Another writer may have done it.
            position = archive.endOf(log, Math.max(registry.archived(), log.equals(copied) ? position : 0));
            copied = log;
        }
        if (position >= end) {
            return;
        }
        if (reader == null) {
            reader = Readers.open(cluster, Map.of());
        }
        List<Item> items = new ArrayList<>();
        AtomicLong weight = new AtomicLong();
        Readers.scan(cluster, reader, partition, new Range(position, end), item -> {
            items.add(item);
            if (weight.addAndGet(item.weight()) >= Lane.FULL) {
                store(log, items, item.offset() + 1);
                weight.set(0);
            }
            return true;
        });
        if (position < end) {
            store(log, items, end);
        }
    }

    /** The archive has been made anew. */
    void forget() {
        copied = null;
    }

    private void store(Log log, List<Item> items, long to) throws IOException {
        Piece piece = Piece.of(position, to, items);
        archive.put(log, piece, Archive.pack(log, piece, items));
        items.clear();
        position = to;
    }

    @Override
    public void close() {
        Readers.close(reader, Duration.ZERO);
    }
}
