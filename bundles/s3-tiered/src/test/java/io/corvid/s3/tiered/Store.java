package io.corvid.s3.tiered;

import io.corvid.s3.BucketWatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.server.log.remote.storage.LogSegmentData;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata.CustomMetadata;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadataUpdate;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentState;
import org.apache.kafka.server.log.remote.storage.RemoteStorageException;

/** A manager on a bucket in memory, called as Kafka calls it. */
final class Store implements AutoCloseable {
    final MemoryBucket bucket = new MemoryBucket();
    final FakeLogs logs = new FakeLogs();
    final S3StorageManager manager;
    final Chores chores;
    private final BucketWatch watch;
    private final Path directory = Files.createTempDirectory("corvid-tiered");

    Store(int cachedChunks) throws IOException {
        this(cachedChunks, Optional::empty);
    }

    Store(int cachedChunks, BucketWatch.Trial trial) throws IOException {
        chores = new Chores(directory.resolve("chores"));
        watch = new BucketWatch(bucket, Keys.ROOT, trial);
        watch.start();
        manager = new S3StorageManager(
                bucket, watch, chores, (long) cachedChunks * Layout.CHUNK, () -> Optional.of(logs));
    }

    static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    static RemoteLogSegmentMetadata finished(RemoteLogSegmentMetadata begun, Optional<CustomMetadata> header) {
        return begun.createWithUpdates(new RemoteLogSegmentMetadataUpdate(
                begun.remoteLogSegmentId(), 0, header, RemoteLogSegmentState.COPY_SEGMENT_FINISHED, 1));
    }

    RemoteLogSegmentMetadata copy(byte[] log) throws IOException, RemoteStorageException {
        return copy(List.of(log, random(8), random(12), random(0), random(10), random(5)), false);
    }

    /** Copies the next segment. The sections are the log and then {@link Layout#INDEXES}. */
    RemoteLogSegmentMetadata copy(List<byte[]> sections, boolean hasTransactions)
            throws IOException, RemoteStorageException {
        List<Path> files = new ArrayList<>();
        for (byte[] section : sections) {
            files.add(Files.write(directory.resolve("section" + files.size()), section));
        }
        LogSegmentData data = new LogSegmentData(
                files.get(0),
                files.get(1),
                files.get(2),
                Optional.of(files.get(3)).filter(any -> hasTransactions),
                files.get(4),
                ByteBuffer.wrap(sections.get(5)));
        RemoteLogSegmentMetadata begun = FakeLogs.segment(logs.finished.size(), sections.get(0).length);
        RemoteLogSegmentMetadata segment = finished(begun, manager.copyLogSegmentData(begun, data));
        logs.finished.add(segment);
        return segment;
    }

    byte[] log(RemoteLogSegmentMetadata segment) throws IOException, RemoteStorageException {
        return manager.fetchLogSegment(segment, 0).readAllBytes();
    }

    @Override
    public void close() throws IOException {
        watch.close();
        manager.close();
        Utils.delete(directory.toFile());
    }
}
