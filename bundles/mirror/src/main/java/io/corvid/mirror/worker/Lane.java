package io.corvid.mirror.worker;

import io.corvid.mirror.position.Resumption;
import io.corvid.mirror.position.Trail;
import io.corvid.mirror.position.TrailWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.mirror.StockTask;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** One partition's records, from when they are read until they are in its trail. It is for the task's thread. */
final class Lane {
    private static final long PENDING = -2;
    private static final long DROPPED = -1;

    private final TopicPartition source;
    private final TopicPartition target;
    private final StockTask stock;
    private final Map<String, Object> offsetKey;
    private final TrailWriter trail;
    private final Deque<Receipt> inFlight = new ArrayDeque<>();
    private List<ConsumerRecord<byte[], byte[]>> held = List.of();
    private OffsetAndMetadata readTo;
    private @Nullable Trail reported;

    Lane(TopicPartition source, String targetTopic, StockTask stock, TrailWriter trail) {
        this.source = source;
        this.stock = stock;
        this.trail = trail;
        target = new TopicPartition(targetTopic, source.partition());
        offsetKey = stock.offsetKey(source);
        readTo = new OffsetAndMetadata(trail.copiedTo(), trail.leaderEpoch(), "");
    }

    TopicPartition source() {
        return source;
    }

    TrailWriter trail() {
        return trail;
    }

    OffsetAndMetadata readTo() {
        return readTo;
    }

    /** The next offset may lie beyond the last record, after markers and aborted records. */
    void read(List<ConsumerRecord<byte[], byte[]>> records, OffsetAndMetadata nextOffset) {
        held = records;
        readTo = nextOffset;
    }

    List<ConsumerRecord<byte[], byte[]>> held() {
        return held;
    }

    void release(List<SourceRecord> out, long now) {
        book(now);
        for (ConsumerRecord<byte[], byte[]> record : held) {
            Receipt receipt = new Receipt(record);
            inFlight.addLast(receipt);
            stock.polled(target, record, now);
            out.add(new Copy(this, record, receipt));
        }
        held = List.of();
    }

    /** Stops at a record that has not been stored, though later ones may be. */
    private void book(long now) {
        while (!inFlight.isEmpty() && inFlight.getFirst().copy != PENDING) {
            Receipt receipt = inFlight.removeFirst();
            if (receipt.copy != DROPPED) {
                trail.copied(receipt.offset, receipt.copy, receipt.timestamp, now);
                trail.ledBy(receipt.leaderEpoch);
            }
        }
    }

    /** Whether all that was read has been stored. {@code atEnd} says that the source had no more. */
    boolean settle(boolean atEnd, long now) {
        book(now);
        boolean settled = inFlight.isEmpty() && held.isEmpty();
        if (settled) {
            trail.passed(readTo.offset(), atEnd);
            trail.ledBy(readTo.leaderEpoch());
        }
        return settled;
    }

    /** The trail, if it has changed since the last call. */
    Optional<Trail> news() {
        Trail before = reported;
        reported = trail.trail();
        return Optional.of(reported).filter(now -> !now.equals(before));
    }

    /** It outlives its record, and so holds none of the bytes. */
    private static final class Receipt {
        private final long offset;
        private final long timestamp;
        private final Optional<Integer> leaderEpoch;
        private volatile long copy = PENDING;

        Receipt(ConsumerRecord<?, ?> record) {
            offset = record.offset();
            timestamp = record.timestamp();
            leaderEpoch = record.leaderEpoch();
        }
    }

    /** A record on its way through Connect. */
    static final class Copy extends SourceRecord {
        private final Lane lane;
        private final Receipt receipt;

        private Copy(Lane lane, ConsumerRecord<byte[], byte[]> record, Receipt receipt) {
            super(
                    lane.offsetKey,
                    Resumption.toStore(record.offset(), lane.trail),
                    lane.target.topic(),
                    record.partition(),
                    Schema.OPTIONAL_BYTES_SCHEMA,
                    record.key(),
                    Schema.BYTES_SCHEMA,
                    record.value(),
                    record.timestamp(),
                    headersOf(record));
            this.lane = lane;
            this.receipt = receipt;
        }

        private static ConnectHeaders headersOf(ConsumerRecord<byte[], byte[]> record) {
            ConnectHeaders headers = new ConnectHeaders();
            for (Header header : record.headers()) {
                headers.addBytes(header.key(), header.value());
            }
            return headers;
        }

        /** For any thread. A record that a transformation has sent elsewhere has no place in the trail. */
        void settle(@Nullable RecordMetadata stored) {
            if (stored == null || !stored.hasOffset()) {
                receipt.copy = DROPPED;
                return;
            }
            lane.stock.stored(lane.source, lane.target, receipt.offset, receipt.timestamp, stored);
            boolean inPlace = stored.partition() == lane.target.partition()
                    && stored.topic().equals(lane.target.topic());
            receipt.copy = inPlace ? stored.offset() : DROPPED;
        }
    }
}
