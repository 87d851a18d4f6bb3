package io.corvid.s3.tiered;

import io.corvid.kafka.tiered.TieredLogs;
import io.corvid.s3.Bucket;
import io.corvid.s3.BucketWatch;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.server.log.remote.storage.LogSegmentData;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata.CustomMetadata;
import org.apache.kafka.server.log.remote.storage.RemoteResourceNotFoundException;
import org.apache.kafka.server.log.remote.storage.RemoteStorageException;
import org.apache.kafka.server.log.remote.storage.RemoteStorageManager;
import org.apache.kafka.server.log.remote.storage.RemoteStorageManager.IndexType;

/** Keeps each segment, with its indexes, as one object. It is thread-safe. */
final class S3StorageManager implements RemoteStorageManager {
    private final BucketWatch watch;
    private final Chores chores;
    private final Supplier<Optional<TieredLogs>> logs;
    private final Trouble copies = new Trouble("A copy");
    private final Trouble reads = new Trouble("A read");
    private final Trouble deletions = new Trouble("A deletion");
    private final Set<String> neverSent = ConcurrentHashMap.newKeySet();
    private final Uploader uploader;
    private final Downloader downloader;
    private final Reader reader;
    private final Janitor janitor;

    /** {@code logs} is empty while the broker does not run. */
    S3StorageManager(
            Bucket bucket, BucketWatch watch, Chores chores, long cacheBytes, Supplier<Optional<TieredLogs>> logs) {
        this.watch = watch;
        this.chores = chores;
        this.logs = logs;
        uploader = new Uploader(bucket, chores);
        janitor = new Janitor(bucket, chores, uploader::isUploading);
        ChunkCache cache = new ChunkCache((int) Math.min(Integer.MAX_VALUE, cacheBytes / Layout.CHUNK));
        downloader = new Downloader(bucket, cache, reads);
        reader = new Reader(
                cache,
                downloader,
                segment -> logs.get()
                        .flatMap(known -> known.after(segment.metadata()))
                        .flatMap(Segment::of));
    }

    @Override
    public void configure(Map<String, ?> settings) {
        // It is built by its bundle, not by name.
    }

    @Override
    public Optional<CustomMetadata> copyLogSegmentData(RemoteLogSegmentMetadata segment, LogSegmentData data)
            throws RemoteStorageException {
        try (SegmentFiles files = new SegmentFiles(segment, data)) {
            requireUsableBucket(Keys.of(segment));
            Optional<TieredLogs> known = logs.get();
            if (known.isPresent()) {
                chores.add(Janitor.watching(known.get(), segment.topicIdPartition()));
            }
            uploader.upload(Keys.of(segment), files);
            copies.clear();
            return Optional.of(new CustomMetadata(files.layout().header()));
        } catch (IOException e) {
            copies.note(e);
            throw new RemoteStorageException(e.getMessage(), e);
        }
    }

    /** A change of bucket that fails its trial is rolled back, and a segment that had gone there would be lost. */
    private void requireUsableBucket(String key) throws IOException {
        // A copy that comes sooner may be one that the previous bundle had begun.
        boolean isNew = watch.hasTried();
        watch.awaitTrial();
        if (!watch.isUsable()) {
            if (isNew) {
                neverSent.add(key);
            }
            throw new IOException(watch.health().detail().replaceFirst("\\.$", ""));
        }
    }

    @Override
    public InputStream fetchLogSegment(RemoteLogSegmentMetadata metadata, int start) throws RemoteStorageException {
        return fetchLogSegment(metadata, start, Integer.MAX_VALUE);
    }

    /** Kafka includes the end. */
    @Override
    public InputStream fetchLogSegment(RemoteLogSegmentMetadata metadata, int start, int end)
            throws RemoteStorageException {
        Segment segment = stored(metadata);
        return new ChunkStream(
                index -> reader.ofLog(segment, index),
                start,
                Math.min(end + 1L, segment.layout().start(1)));
    }

    @Override
    public InputStream fetchIndex(RemoteLogSegmentMetadata metadata, IndexType type) throws RemoteStorageException {
        Segment segment = stored(metadata);
        Layout layout = segment.layout();
        int section = Layout.sectionOf(type);
        if (layout.lengths().get(section) == Layout.ABSENT) {
            throw new RemoteResourceNotFoundException(Keys.of(metadata) + " has no index of the kind " + type);
        }
        return new ChunkStream(
                index -> reader.ofIndexes(segment, index), layout.start(section), layout.start(section + 1));
    }

    private Segment stored(RemoteLogSegmentMetadata metadata) throws RemoteStorageException {
        return Segment.of(metadata).orElseThrow(() -> {
            RemoteStorageException foreign = new RemoteStorageException(
                    "the segment of " + metadata.topicIdPartition().topicPartition() + " at offset "
                            + metadata.startOffset() + " was stored by another manager, or by a later release");
            reads.note(foreign);

            LockSupport.parkNanos(Downloader.PAUSE.toNanos());
            return foreign;
        });
    }

    /** It only leaves a note for {@link #tidy}, since Kafka may call it on a thread that must not wait. */
    @Override
    public void deleteLogSegmentData(RemoteLogSegmentMetadata segment) throws RemoteStorageException {
        try {
            // Kafka deletes each copy that has failed, so a long outage would fill the disk with notes.
            if (!neverSent.remove(Keys.of(segment))) {
                chores.add(new Chore(Chore.Kind.DELETE, Keys.of(segment)));
            }
        } catch (IOException e) {
            deletions.note(e);
            throw new RemoteStorageException(e);
        }
    }

    /** For one thread. */
    void tidy() {
        if (!watch.isUsable()) {
            return;
        }
        try {
            janitor.tidy(logs.get(), Instant.now());
            deletions.clear();
        } catch (IOException | RuntimeException e) {
            deletions.note(e);
        }
    }

    Reader.Lookups lookups() {
        return reader.lookups();
    }

    List<String> troubles() {
        return Stream.of(copies, reads, deletions)
                .flatMap(each -> each.sentence().stream())
                .toList();
    }

    @Override
    public void close() {
        uploader.close();
        downloader.close();
    }
}
