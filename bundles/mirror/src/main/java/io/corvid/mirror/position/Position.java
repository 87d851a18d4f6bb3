package io.corvid.mirror.position;

import io.corvid.transfer.cluster.Range;

/**
 * Where a reader goes on, on the other cluster.
 *
 * @param again the most records that it reads there which it has read before
 */
public record Position(long offset, long again) {
    public Position later(Position other) {
        return other.offset > offset || (other.offset == offset && other.again < again) ? other : this;
    }

    public Position within(Range range) {
        long possible = Math.max(range.start(), Math.min(offset, range.end()));
        return new Position(possible, Math.min(again, range.end() - possible));
    }
}
