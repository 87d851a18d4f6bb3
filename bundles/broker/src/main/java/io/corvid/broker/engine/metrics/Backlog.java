package io.corvid.broker.engine.metrics;

import java.io.IOException;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.server.storage.log.FetchIsolation;
import org.apache.kafka.storage.internals.log.UnifiedLog;

/**
 * What a reader has before it in one partition.
 *
 * @param oldestMillis the timestamp of the first batch that it has not read, if that is known
 */
record Backlog(long records, OptionalLong oldestMillis) {
    static final Backlog NONE = new Backlog(0, OptionalLong.empty());

    /** After this many batches that hold nothing to read, the rest is taken to hold something. */
    private static final int MOST_BATCHES = 1000;

    /** It reads the headers of batches on the local disk, and no record. */
    static Backlog in(UnifiedLog log, long committed) throws IOException {
        long end = log.highWatermark();
        long from = Math.max(committed, log.logStartOffset());
        // Of records that are only in tiered storage, the first local one tells the least age that they have.
        boolean tiered = from < log.localLogStartOffset();
        long next = Math.max(from, log.localLogStartOffset());
        int left = MOST_BATCHES;
        while (next < end) {
            long before = next;
            for (RecordBatch batch : log.read(next, Integer.MAX_VALUE, FetchIsolation.HIGH_WATERMARK, true)
                    .records
                    .batches()) {
                if (batch.baseOffset() >= end) {
                    break;
                }
                if (tiered || --left == 0 || isForReaders(batch, log)) {
                    long time = batch.maxTimestamp();
                    return new Backlog(end - from, time < 0 ? OptionalLong.empty() : OptionalLong.of(time));
                }
                next = batch.nextOffset();
            }
            if (next == before) {
                break;
            }
        }
        return tiered ? new Backlog(end - from, OptionalLong.empty()) : NONE;
    }

    /** A transaction's marker is not, nor is what was aborted, nor a batch that compaction has emptied. */
    private static boolean isForReaders(RecordBatch batch, UnifiedLog log) {
        if (batch.isControlBatch() || Integer.valueOf(0).equals(batch.countOrNull())) {
            return false;
        }
        return !batch.isTransactional()
                || log.collectAbortedTransactions(batch.baseOffset(), batch.nextOffset()).stream()
                        .noneMatch(aborted -> aborted.producerId() == batch.producerId()
                                && aborted.firstOffset() <= batch.baseOffset()
                                && aborted.lastOffset() >= batch.lastOffset());
    }

    /** A producer's clock may be ahead of ours. */
    OptionalDouble secondsAt(long nowMillis) {
        if (records == 0) {
            return OptionalDouble.of(0);
        }
        return oldestMillis.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(Math.max(0, nowMillis - oldestMillis.getAsLong()) / 1000.0);
    }
}
