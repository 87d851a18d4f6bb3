package io.corvid.mirror.position;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.transfer.cluster.Range;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TrailTest {
    @Test
    void recordsWithNoGapsAreOneRunAndTranslateExactly() {
        TrailWriter writer = TrailWriter.begin("id", 100, new Range(0, 0));
        for (int i = 0; i < 1000; i++) {
            writer.copied(100 + i, i, 0, 0);
        }
        Trail trail = writer.trail();
        Range target = new Range(0, 1000);

        assertThat(trail.runs()).containsExactly(new Run(100, 0, 1000));
        assertThat(trail.forward(103, target)).isEqualTo(new Position(3, 0));
        assertThat(trail.forward(5000, target)).isEqualTo(new Position(1000, 0));
        assertThat(trail.forward(7, target)).isEqualTo(new Position(0, 0));
        assertThat(trail.forward(103, new Range(500, 1000))).isEqualTo(new Position(500, 0));
        assertThat(trail.backward(3)).contains(new Position(103, 0));
    }

    @Test
    void aMillionTransactionsLeaveFewRunsAndCostAQuarterOfTheLagAtMost() {
        TrailWriter writer = TrailWriter.begin("id", 0, new Range(0, 0));
        int records = 1_000_000;
        for (int i = 0; i < records; i++) {
            writer.copied(2L * i, i, 0, 0);
            if (i % 1000 == 0) {
                writer.trail();
            }
        }
        Trail trail = writer.trail();

        assertThat(trail.runs()).hasSizeLessThan(150);
        for (int read = 0; read < records; read += 997) {
            long position = trail.forward(2L * read, new Range(0, records)).offset();
            assertThat(read - position).isBetween(0L, (records - read) / 4L + 1);
        }
    }

    @Property(seed = "6", tries = 400)
    void whereverTheMirrorIsKilledAReaderSkipsNothingAndRepeatsNoMoreThanItIsTold(@ForAll long seed) {
        Random random = new Random(seed);
        Partition partition = new Partition(random.nextInt(3) * 0.3);
        for (int step = 0; step < 120; step++) {
            switch (random.nextInt(9)) {
                case 0, 1 -> partition.produce(random);
                case 2, 3, 4 -> partition.copy(1 + random.nextInt(12), true);
                case 5, 6 -> partition.report();
                case 7 -> partition.flush();
                default -> {
                    partition.copy(random.nextInt(4), false);
                    partition.restart();
                }
            }
            partition.check(random.nextInt(partition.isRecord.size() + 1));
        }
        partition.copy(Integer.MAX_VALUE, true);
        partition.report();

        assertThat(partition.journal.losses()).isEmpty();
        assertThat(new HashSet<>(partition.copies))
                .hasSize((int) partition.isRecord.stream().filter(is -> is).count());
        assertThat(partition.forward(partition.isRecord.size()).again()).isLessThanOrEqualTo(partition.copies.size());
    }

    /** A source's partition, its mirror, and the two places in which a task keeps its position. */
    private static final class Partition {
        /** By the source's offset. The rest are markers, or were compacted away. */
        private final List<Boolean> isRecord = new ArrayList<>();
        /** By the target's offset, the source's. */
        private final List<Long> copies = new ArrayList<>();

        private final double gaps;
        private TrailWriter writer;
        private Trail journal;
        private Map<String, ?> acknowledged = Map.of();
        private Map<String, ?> flushed = Map.of();
        private long next;

        Partition(double gaps) {
            this.gaps = gaps;
            restart();
        }

        void produce(Random random) {
            random.doubles(random.nextInt(30)).forEach(luck -> isRecord.add(luck >= gaps));
        }

        /** What is not booked was stored, and the task never learnt of it. */
        void copy(int most, boolean booked) {
            for (int left = most; left > 0 && next < isRecord.size(); next++) {
                if (isRecord.get((int) next)) {
                    left--;
                    copies.add(next);
                    if (booked) {
                        writer.copied(next, copies.size() - 1, 0, 0);
                        acknowledged = Resumption.toStore(next, writer);
                    }
                }
            }
        }

        void report() {
            writer.passed(next, next == isRecord.size());
            journal = writer.trail();
        }

        void flush() {
            flushed = acknowledged;
        }

        void restart() {
            acknowledged = flushed;
            writer = new Resumption("id", new Range(0, isRecord.size()), new Range(0, copies.size()), flushed, null)
                    .open(journal, false, 0);
            next = writer.copiedTo();
        }

        Position forward(long offset) {
            return journal.forward(offset, new Range(0, copies.size()));
        }

        void check(long firstUnread) {
            if (journal == null) {
                return;
            }
            Position position = forward(firstUnread);
            Set<Long> ahead = new HashSet<>(copies.subList((int) position.offset(), copies.size()));
            Map<Boolean, Set<Long>> byUnread = copies.stream()
                    .collect(Collectors.partitioningBy(offset -> offset >= firstUnread, Collectors.toSet()));

            assertThat(ahead.containsAll(byUnread.get(true)))
                    .as("from %d by %s in %s", firstUnread, journal, copies)
                    .isTrue();
            ahead.retainAll(byUnread.get(false));
            assertThat((long) ahead.size())
                    .as("from %d by %s in %s", firstUnread, journal, copies)
                    .isLessThanOrEqualTo(position.again());
        }
    }
}
