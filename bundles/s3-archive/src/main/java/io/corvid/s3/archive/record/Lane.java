package io.corvid.s3.archive.record;

import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.format.Log;
import io.corvid.s3.archive.format.Piece;
import io.corvid.transfer.cluster.Range;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * One partition's records, from when they are read until they are handed over for upload. A record is confirmed once
 * its topic has been seen to be the same after the read. It is for one thread.
 */
final class Lane {
    /** The weight at which an object is closed. */
    static final long FULL = 8 << 20;

    /** What is to become an object. A gap has a reason, and no items. */
    record Draft(Piece piece, List<Item> items, String reason, long weight) {}

    private final Log log;
    private final List<Item> items = new ArrayList<>();
    private long from;
    private long next;
    private long confirmedTo;
    private long weight;
    private long oldestNanos;
    private long dueAt;
    private long excusedBelow;

    /** All before the offset is in the bucket. */
    Lane(Log log, long offset) {
        this.log = log;
        from = offset;
        next = offset;
        confirmedTo = offset;
    }

    Log log() {
        return log;
    }

    /** The first offset that has not been read. */
    long next() {
        return next;
    }

    long weight() {
        return weight;
    }

    /** Whether a read that goes on here needs an explanation: it leaves offsets out, or comes to some again. */
    boolean isSurprisedBy(long offset) {
        return offset > next || (offset < next && offset >= excusedBelow);
    }

    void add(List<Item> read, long nanos) {
        for (Item item : read) {
            if (item.offset() >= next) {
                items.add(item);
                weight += item.weight();
                passed(item.offset() + 1, nanos);
            }
        }
    }

    /** There are no more records before the offset. */
    void passed(long offset, long nanos) {
        if (offset > next) {
            oldestNanos = next == from ? nanos : oldestNanos;
            next = offset;
        }
    }

    boolean isConfirmed() {
        return confirmedTo == next;
    }

    void confirm() {
        confirmedTo = next;
    }

    /** All before the offset is wanted in the bucket as soon as it has been read. */
    void hurryTo(long offset) {
        dueAt = offset;
    }

    boolean isDue(long nanos, Duration interval) {
        return next > from
                && (weight >= FULL || (from < dueAt && next >= dueAt) || nanos - oldestNanos >= interval.toNanos());
    }

    /** Hands over what is confirmed. */
    List<Draft> seal() {
        List<Draft> drafts = new ArrayList<>();
        int first = 0;
        while (from < confirmedTo) {
            int end = first;
            long taken = 0;
            // A rest that is too small for an object of its own goes with this one.
            long limit = weight < FULL + FULL / 2 ? Long.MAX_VALUE : FULL;
            while (end < items.size() && items.get(end).offset() < confirmedTo && taken < limit) {
                taken += items.get(end++).weight();
            }
            long to = end < items.size() ? Math.min(confirmedTo, items.get(end).offset()) : confirmedTo;
            List<Item> part = List.copyOf(items.subList(first, end));
            drafts.add(new Draft(Piece.of(from, to, part), part, "", taken));
            weight -= taken;
            first = end;
            from = to;
        }
        items.subList(0, first).clear();
        return drafts;
    }

    /** Gives up on a range, and on all that is not confirmed. Returns that gap, after what was read before it. */
    private List<Draft> lose(Piece gap, String reason) {
        List<Draft> drafts = seal();
        drafts.add(new Draft(gap, List.of(), reason, 0));
        items.clear();
        weight = 0;
        next = Math.max(next, gap.to());
        from = next;
        confirmedTo = next;
        excusedBelow = next;
        return drafts;
    }

    /** What follows from the offsets that the partition has now, and the one at which the read goes on. */
    List<Draft> reconcile(Range held, long reading) {
        long reused = Math.min(held.end(), reading);
        if (reused < next && (reused >= excusedBelow || (next > excusedBelow && held.end() < next))) {
            return lose(
                    Piece.reused(reused, next),
                    "were cut from the log and given out again. Their first records are kept");
        }
        return held.start() > next
                ? lose(Piece.gap(next, held.start()), "were removed from the topic before they were archived")
                : List.of();
    }

    /** The topic has been made anew, and what was read since it was last seen could be of either. */
    List<Draft> abandon() {
        return isConfirmed()
                ? seal()
                : lose(Piece.gap(confirmedTo, next), "were read while the topic was made anew, and could be of either");
    }
}
