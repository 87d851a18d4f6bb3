package io.corvid.s3.archive.connect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.corvid.s3.Bucket;
import io.corvid.s3.BucketException;
import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.record.Receipts;
import io.corvid.s3.archive.record.Recorder;
import io.corvid.s3.archive.record.Surveyor;
import io.corvid.s3.archive.record.Timer;
import io.corvid.transfer.cluster.Cluster;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Feeds a {@link Recorder} from Connect's consumer. It waits out a bucket or a cluster that does not answer. */
public final class ArchiveSinkTask extends SinkTask {
    private static final Logger LOG = LoggerFactory.getLogger(ArchiveSinkTask.class);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration COMMITS = Duration.ofSeconds(1);

    /** Less than Connect gives a task to stop. */
    private static final Duration LAST_UPLOADS = Duration.ofSeconds(3);

    private record Running(Bucket bucket, Cluster cluster, ContextTap tap, Recorder recorder) {}

    private final Timer commits = new Timer();
    private @Nullable Running running;
    private Map<TopicPartition, OffsetAndMetadata> committed = Map.of();
    private boolean troubled;

    @Override
    public String version() {
        return ConnectorSettings.VERSION;
    }

    @Override
    public void start(Map<String, String> given) {
        ConnectorSettings settings = new ConnectorSettings(given);
        ConnectorSettings.refuse(ArchiveSinkConnector.faults(settings));
        String group = settings.get("consumer.override.group.id");
        try {
            Bucket bucket = settings.bucket();
            Cluster cluster = settings.cluster();
            ContextTap tap = new ContextTap(context, cluster);
            Receipts receipts = new Receipts(cluster, group.isEmpty() ? "connect-" + settings.get("name") : group);
            Surveyor surveyor = new Surveyor(
                    settings.archive(bucket), cluster, ArchiveSinkConnector.definition(settings), receipts);
            running = new Running(bucket, cluster, tap, new Recorder(surveyor, tap));
        } catch (IOException e) {
            throw new ConnectException(e.getMessage(), e);
        }
        context.timeout(POLL.toMillis());
    }

    private Recorder recorder() {
        return requireNonNull(running).recorder();
    }

    @Override
    public void open(Collection<TopicPartition> partitions) {
        recorder().assign(partitions);
    }

    @Override
    public void put(Collection<SinkRecord> records) {
        Map<TopicPartition, List<Item>> read = new HashMap<>();
        for (SinkRecord record : records) {
            read.computeIfAbsent(
                            new TopicPartition(record.topic(), record.kafkaPartition()), partition -> new ArrayList<>())
                    .add(itemOf(record));
        }
        recorder().take(read, Map.of());
        try {
            recorder().tend();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        report(recorder().trouble());
        if (commits.isDue()) {
            commits.waitFor(COMMITS);
            if (!recorder().receipts().equals(committed)) {
                context.requestCommit();
            }
        }
        // Else a quiet topic would leave this task alone until the worker's next commit.
        context.timeout(POLL.toMillis());
    }

    private static Item itemOf(SinkRecord record) {
        List<Header> headers = record.headers().isEmpty() ? List.of() : new ArrayList<>();
        record.headers().forEach(header -> headers.add(new RecordHeader(header.key(), (byte[]) header.value())));
        return new Item(
                record.kafkaOffset(),
                requireNonNullElse(record.timestamp(), -1L),
                (byte[]) record.key(),
                (byte[]) record.value(),
                headers);
    }

    /** What will not pass by itself fails the task, where its status shows it. */
    private void report(Optional<IOException> trouble) {
        if (trouble.orElse(null) instanceof BucketException failure && !failure.is(BucketException.Kind.UNAVAILABLE)) {
            throw new ConnectException(failure.getMessage(), failure);
        }
        if (trouble.isPresent() && !troubled) {
            LOG.warn("The archive is held up: {}.", trouble.get().getMessage());
        }
        troubled = trouble.isPresent();
    }

    @Override
    public Map<TopicPartition, OffsetAndMetadata> preCommit(Map<TopicPartition, OffsetAndMetadata> delivered) {
        committed = recorder().receipts();
        Map<TopicPartition, OffsetAndMetadata> receipts = new HashMap<>(committed);
        receipts.keySet().retainAll(delivered.keySet());
        // Connect takes no offset beyond the last record that it has delivered.
        receipts.replaceAll((partition, stored) -> new OffsetAndMetadata(
                Math.min(
                        stored.offset(),
                        requireNonNull(delivered.get(partition)).offset()),
                stored.metadata()));
        return receipts;
    }

    @Override
    public void close(Collection<TopicPartition> partitions) {
        recorder().revoke(partitions);
    }

    @Override
    public void stop() {
        Running last = running;
        if (last != null) {
            try {
                last.recorder().flush(LAST_UPLOADS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            last.recorder().close();
            last.tap().close();
            last.cluster().close();
            last.bucket().close();
        }
    }
}
