package io.corvid.s3.tiered;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.server.log.remote.storage.LogSegmentData;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;

/** A segment on its way to the bucket. Several threads may make parts of its object at once. */
final class SegmentFiles implements AutoCloseable {
    private static final int CHUNKS_IN_PART = 32;

    /** Fills the buffer from a place in one section. */
    private interface Section {
        void read(ByteBuffer into, long position) throws IOException;
    }

    private final Uuid id;
    private final List<FileChannel> opened = new ArrayList<>();
    private final List<Section> sections = new ArrayList<>();
    private final Layout layout;

    SegmentFiles(RemoteLogSegmentMetadata segment, LogSegmentData data) throws IOException {
        id = segment.remoteLogSegmentId().id();
        try {
            open(Optional.of(data.logSegment()));
            ByteBuffer epochs = data.leaderEpochIndex().slice();
            layout = new Layout(List.of(
                    segment.segmentSizeInBytes(),
                    open(Optional.of(data.offsetIndex())),
                    open(Optional.of(data.timeIndex())),
                    open(data.transactionIndex()),
                    open(Optional.of(data.producerSnapshotIndex())),
                    epochs.remaining()));
            sections.add((into, position) -> into.put(epochs.slice((int) position, into.remaining())));
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** Returns the section's length. */
    private int open(Optional<Path> file) throws IOException {
        if (file.isEmpty()) {
            sections.add((into, position) -> {});
            return Layout.ABSENT;
        }
        FileChannel channel = FileChannel.open(file.get());
        opened.add(channel);
        sections.add((into, position) ->
                Utils.readFullyOrFail(channel, into, position, file.get().toString()));
        return Math.toIntExact(channel.size());
    }

    Layout layout() {
        return layout;
    }

    int parts() {
        return Math.max(1, (layout.chunks() + CHUNKS_IN_PART - 1) / CHUNKS_IN_PART);
    }

    /** They count from 0. */
    byte[] part(int number) throws IOException {
        int first = number * CHUNKS_IN_PART;
        int end = Math.min(layout.chunks(), first + CHUNKS_IN_PART);
        ByteBuffer part = ByteBuffer.allocate((int) (layout.placeOf(end) - (number == 0 ? 0 : layout.placeOf(first))));
        if (number == 0) {
            part.put(layout.header());
        }
        for (int chunk = first; chunk < end; chunk++) {
            int at = part.position();
            int length = layout.lengthOf(chunk);
            read(part.slice(at, length), (long) chunk * Layout.CHUNK);
            part.position(at + length).putInt(Layout.checksum(id, chunk, part.array(), at, length));
        }
        return part.array();
    }

    private void read(ByteBuffer into, long start) throws IOException {
        for (int section = 0; section < sections.size(); section++) {
            long from = Math.max(start, layout.start(section));
            long to = Math.min(start + into.capacity(), layout.start(section + 1));
            if (from < to) {
                sections.get(section)
                        .read(into.slice((int) (from - start), (int) (to - from)), from - layout.start(section));
            }
        }
    }

    @Override
    public void close() {
        opened.forEach(channel -> Utils.closeQuietly(channel, "a segment's file"));
    }
}
