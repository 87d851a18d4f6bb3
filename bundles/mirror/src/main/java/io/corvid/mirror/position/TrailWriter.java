package io.corvid.mirror.position;

import io.corvid.mirror.position.Trail.Doubt;
import io.corvid.transfer.cluster.Range;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Extends a {@link Trail} as records are copied, in their order. It is for one thread. */
public final class TrailWriter {
    private static final int NEWEST_RUNS_KEPT = 32;
    private static final int LOSSES_KEPT = 10;
    /** Forgetting runs costs a reader at most this fraction of how far it is behind. */
    private static final int COARSENESS = 4;

    private final Deque<Loss> losses;
    private List<Run> closedRuns;
    private String topicId;
    private long epoch;
    private long copiedTo;
    private Optional<Integer> leaderEpoch;
    private long timestamp;
    private long doubtFrom;
    private long doubtRecords;
    // The newest run, which grows with no allocation.
    private long source;
    private long target;
    private long length;

    private TrailWriter(Trail trail) {
        closedRuns = new ArrayList<>(trail.runs());
        Run newest = closedRuns.remove(closedRuns.size() - 1);
        source = newest.source();
        target = newest.target();
        length = newest.length();
        topicId = trail.topicId();
        epoch = trail.epoch();
        copiedTo = trail.copiedTo();
        leaderEpoch = Optional.ofNullable(trail.leaderEpoch());
        timestamp = trail.timestamp();
        doubtFrom = trail.doubt().from();
        doubtRecords = trail.doubt().records();
        losses = new ArrayDeque<>(trail.losses());
    }

    /** For a partition with no trail. What the target holds already may be an earlier mirror's copies. */
    static TrailWriter begin(String topicId, long offset, Range target) {
        List<Run> first = List.of(new Run(offset, target.end(), 0));
        Doubt doubt = new Doubt(target.end(), target.end() - target.start());
        return new TrailWriter(new Trail(topicId, 0, first, offset, null, 0, doubt, List.of()));
    }

    /** Goes on at an offset of the source that is not before the trail's end. */
    static TrailWriter resume(Trail trail, long offset, long targetEnd, long now) {
        TrailWriter writer = new TrailWriter(trail);
        long unknown = targetEnd - trail.targetEnd();
        if (unknown > 0) {
            writer.doubtFrom = writer.doubtRecords > 0 ? writer.doubtFrom : targetEnd;
            writer.doubtRecords += unknown;
        }
        writer.meet(offset, targetEnd, now);
        writer.moveTo(offset);
        return writer;
    }

    public String topicId() {
        return topicId;
    }

    public long epoch() {
        return epoch;
    }

    public long copiedTo() {
        return copiedTo;
    }

    public Optional<Integer> leaderEpoch() {
        return leaderEpoch;
    }

    /** Of the source's record before {@link #copiedTo}. It is forgotten when that moves. */
    public void ledBy(Optional<Integer> sourcesEpoch) {
        leaderEpoch = sourcesEpoch;
    }

    private void moveTo(long offset) {
        leaderEpoch = offset == copiedTo ? leaderEpoch : Optional.empty();
        copiedTo = offset;
    }

    public void copied(long offset, long copy, long recordTimestamp, long now) {
        meet(offset, copy, now);
        length++;
        doubtRecords = Math.max(0, doubtRecords - 1);
        moveTo(offset + 1);
        timestamp = recordTimestamp;
    }

    /** Makes the newest run end at these offsets. */
    private void meet(long offset, long copy, long now) {
        if (copy < target + length) {
            note(new Loss(Loss.Kind.TARGET_TRUNCATED, copy, target + length, now));
            startOver(offset, copy);
        } else if (offset != source + length || copy != target + length) {
            closedRuns.add(new Run(source, target, length));
            open(offset, copy);
        }
    }

    private void open(long offset, long copy) {
        source = offset;
        target = copy;
        length = 0;
    }

    /** The source has no record to copy before this offset. At its end, whatever was in doubt has been copied again. */
    public void passed(long offset, boolean atEnd) {
        moveTo(Math.max(copiedTo, offset));
        doubtRecords = atEnd ? 0 : doubtRecords;
    }

    void trimmed(long to, long now) {
        note(new Loss(Loss.Kind.TRIMMED, copiedTo, to, now));
        moveTo(to);
    }

    /** The source has other records, or none, from this offset on. */
    public void truncated(long from, long now) {
        note(new Loss(Loss.Kind.TRUNCATED, from, copiedTo, now));
        startOver(from, target + length);
    }

    void recreated(String newTopicId, long now) {
        note(new Loss(Loss.Kind.RECREATED, copiedTo, copiedTo, now));
        topicId = newTopicId;
        startOver(0, target + length);
    }

    private void startOver(long offset, long copy) {
        epoch++;
        closedRuns.clear();
        doubtFrom = Math.min(doubtFrom, copy);
        copiedTo = offset;
        leaderEpoch = Optional.empty();
        open(offset, copy);
    }

    void note(Loss loss) {
        losses.addLast(loss);
        if (losses.size() > LOSSES_KEPT) {
            losses.removeFirst();
        }
    }

    public Trail trail() {
        closedRuns = thinned();
        List<Run> runs = new ArrayList<>(closedRuns);
        runs.add(new Run(source, target, length));
        Doubt doubt = doubtRecords > 0 ? new Doubt(doubtFrom, doubtRecords) : Doubt.NONE;
        return new Trail(
                topicId,
                epoch,
                List.copyOf(runs),
                copiedTo,
                leaderEpoch.orElse(null),
                timestamp,
                doubt,
                List.copyOf(losses));
    }

    /** Transactions and compaction make a run of every few records. What is kept grows with their logarithm. */
    private List<Run> thinned() {
        Deque<Run> kept = new ArrayDeque<>();
        for (int i = closedRuns.size() - 1; i >= 0; i--) {
            if (kept.size() < NEWEST_RUNS_KEPT || i == 0 || isNeeded(closedRuns.get(i - 1), kept.getFirst())) {
                kept.addFirst(closedRuns.get(i));
            }
        }
        return new ArrayList<>(kept);
    }

    /** Whether the stretch between two runs is too long to be left with none. */
    private boolean isNeeded(Run before, Run after) {
        return (after.source() - before.sourceEnd()) * COARSENESS > copiedTo - after.source();
    }
}
