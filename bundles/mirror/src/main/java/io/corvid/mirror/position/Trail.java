package io.corvid.mirror.position;

import io.corvid.transfer.cluster.Range;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one partition's records have become on the target.
 *
 * <p>Each run promises that every mirrored record from its first on has a copy at or after its place on the target. So
 * a reader that goes on from a run skips nothing, and a run can be forgotten at the price of reading more twice.
 *
 * <p>A task that was killed leaves copies that no run knows, and its successor makes them again. Until it has, a record
 * may have its only copy before the successor's runs, which are therefore in {@link Doubt}.
 *
 * @param topicId the source's
 * @param epoch grows when an offset, on either side, comes to mean another record
 * @param runs the oldest first
 * @param copiedTo every record of the source before this offset is on the target, or among the losses
 * @param leaderEpoch of the source's record before that offset, if known. By it Kafka notices that it was replaced
 * @param timestamp of the last record that was copied
 */
public record Trail(
        String topicId,
        long epoch,
        List<Run> runs,
        long copiedTo,
        @Nullable Integer leaderEpoch,
        long timestamp,
        Doubt doubt,
        List<Loss> losses) {

    /** The runs from an offset of the target on do not count, until this many more records have been copied. */
    public record Doubt(long from, long records) {
        static final Doubt NONE = new Doubt(0, 0);

        boolean covers(Run run) {
            return records > 0 && run.target() >= from;
        }
    }

    /** The offset after the last record that is known to be on the target. */
    public long targetEnd() {
        return runs.isEmpty() ? 0 : runs.get(runs.size() - 1).targetEnd();
    }

    /** For a reader whose first unread record on the source is at this offset. */
    public Position forward(long offset, Range target) {
        List<Run> trusted = runs.stream().filter(run -> !doubt.covers(run)).toList();
        boolean allKnown = trusted.size() == runs.size() && offset <= copiedTo;
        long firstKnown = trusted.isEmpty() ? target.end() : trusted.get(0).target();
        return along(trusted, offset, allKnown ? targetEnd() : target.end())
                .orElseGet(() -> new Position(target.start(), Math.max(0, firstKnown - target.start())))
                .within(target);
    }

    /** For a reader that has read the copies before this offset of the target, and returns to the source. */
    public Optional<Position> backward(long offset) {
        return along(runs.stream().map(Run::reversed).toList(), offset, copiedTo);
    }

    private static Optional<Position> along(List<Run> runs, long offset, long end) {
        for (int i = runs.size() - 1; i >= 0; i--) {
            Run run = runs.get(i);
            if (run.source() <= offset) {
                long position = run.target() + Math.min(offset - run.source(), run.length());
                long next = i + 1 < runs.size() ? runs.get(i + 1).target() : end;
                long unaccounted = Math.min(offset - run.sourceEnd(), next - position);
                return Optional.of(new Position(position, Math.max(0, unaccounted)));
            }
        }
        return Optional.empty();
    }
}
