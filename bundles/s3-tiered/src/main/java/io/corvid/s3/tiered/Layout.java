package io.corvid.s3.tiered;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.server.log.remote.storage.RemoteStorageManager.IndexType;

/**
 * Where things lie in a segment's object. After a header come the log and its indexes, as one run of bytes that is cut
 * into chunks, each followed by its CRC-32C. Kafka keeps a copy of the header, so a read needs no other request.
 *
 * @param lengths of the log and then of each of {@link #INDEXES}; {@link #ABSENT} for one that the segment lacks
 */
record Layout(List<Integer> lengths) {
    /** Under half of the smallest region of a heap, which would else give each chunk regions of its own. */
    static final int CHUNK = 256 << 10;

    static final int CHECKSUM = Integer.BYTES;
    static final int ABSENT = -1;
    static final List<IndexType> INDEXES = List.of(
            IndexType.OFFSET,
            IndexType.TIMESTAMP,
            IndexType.TRANSACTION,
            IndexType.PRODUCER_SNAPSHOT,
            IndexType.LEADER_EPOCH);

    private static final byte[] FORMAT = "corvid-segment 1\n".getBytes(US_ASCII);
    private static final int SECTIONS = 1 + INDEXES.size();
    static final int HEADER = FORMAT.length + SECTIONS * Integer.BYTES;

    /** Nothing if it is of another format, or has a length that no segment has. */
    static Optional<Layout> parse(byte[] header) {
        if (header.length != HEADER || !Arrays.equals(header, 0, FORMAT.length, FORMAT, 0, FORMAT.length)) {
            return Optional.empty();
        }
        ByteBuffer numbers = ByteBuffer.wrap(header).position(FORMAT.length);
        List<Integer> lengths = Stream.generate(numbers::getInt).limit(SECTIONS).toList();
        boolean possible = lengths.get(0) >= 0 && lengths.stream().allMatch(length -> length >= ABSENT);
        return possible ? Optional.of(new Layout(lengths)) : Optional.empty();
    }

    byte[] header() {
        ByteBuffer header = ByteBuffer.allocate(HEADER).put(FORMAT);
        lengths.forEach(header::putInt);
        return header.array();
    }

    static int sectionOf(IndexType index) {
        return 1 + INDEXES.indexOf(index);
    }

    /** Where a section begins in the run of bytes. */
    long start(int section) {
        long start = 0;
        for (int before = 0; before < section; before++) {
            start += Math.max(0, lengths.get(before));
        }
        return start;
    }

    int chunks() {
        return (int) ((start(SECTIONS) + CHUNK - 1) / CHUNK);
    }

    /** The first chunk that has a part of an index. */
    int firstIndexChunk() {
        return lengths.get(0) / CHUNK;
    }

    /** Without its checksum. */
    int lengthOf(int chunk) {
        return (int) Math.min(CHUNK, start(SECTIONS) - (long) chunk * CHUNK);
    }

    /** Where a chunk begins in the object. After the last comes the object's end. */
    long placeOf(int chunk) {
        return HEADER + Math.min((long) chunk * CHUNK, start(SECTIONS)) + (long) chunk * CHECKSUM;
    }

    /** It covers the chunk's place too, so that no other's bytes pass for it. */
    static int checksum(Uuid segment, int chunk, byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(ByteBuffer.allocate(2 * Long.BYTES + Integer.BYTES)
                .putLong(segment.getMostSignificantBits())
                .putLong(segment.getLeastSignificantBits())
                .putInt(chunk)
                .flip());
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }
}
