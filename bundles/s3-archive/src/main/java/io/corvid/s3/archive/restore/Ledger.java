package io.corvid.s3.archive.restore;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Item;
import io.corvid.s3.archive.record.Readers;
import io.corvid.s3.archive.restore.Claim.Mark;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.DescribeProducersResult;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads from a restored partition how far the restore has come, and where each record lies. That is arithmetic unless
 * transactions have left markers there. It is for one thread.
 */
final class Ledger implements AutoCloseable {
    private final Archive archive;
    private final Cluster cluster;
    private @Nullable Consumer<byte[], byte[]> reader;

    Ledger(Archive archive, Cluster cluster) {
        this.archive = archive;
        this.cluster = cluster;
    }

    /**
     * Waits until all that an earlier run has sent is visible. A leader may hold records that its followers have yet to
     * fetch, and only its producers' sequence numbers show those.
     */
    void awaitQuiet(List<TopicPartition> partitions) throws IOException {
        Set<String> topics = partitions.stream().map(TopicPartition::topic).collect(toSet());
        Map<TopicPartition, Range> last = new HashMap<>();
        boolean quiet = TargetTopics.await(() -> {
            Map<TopicPartition, Long> sent = new HashMap<>();
            cluster.askEach("describe producers", admin -> {
                        DescribeProducersResult result = admin.describeProducers(partitions);
                        return partitions.stream().collect(toMap(each -> each, result::partitionResult));
                    })
                    .forEach((partition, state) -> sent.put(
                            partition,
                            state.activeProducers().stream()
                                    .mapToLong(one -> one.lastSequence() + 1L)
                                    .sum()));
            Map<TopicPartition, Range> now = new Topics(cluster).ranges(topics);
            boolean same = now.equals(last);
            last.clear();
            last.putAll(now);
            if (!same) {
                TargetTopics.pause(Duration.ofSeconds(1));
            }
            return same
                    && sent.entrySet().stream()
                            .allMatch(each -> each.getValue()
                                    <= now.getOrDefault(each.getKey(), new Range(0, 0))
                                            .end());
        });
        if (!quiet) {
            throw ClusterException.notYet("something still writes to " + String.join(" or ", topics)
                    + ", or their replicas are behind. Stop all other producers");
        }
    }

    /** How many of the stretch's records the partition holds. It fails if that has others too. */
    long written(Stretch stretch, TopicPartition partition, Mark mark, long end) throws IOException {
        if (end == mark.offset()) {
            return mark.count();
        }
        long ifDense = mark.count() + end - mark.offset();
        if (end > mark.offset() && endsWith(stretch, ifDense, count(partition, new Range(end - 1, end), Set.of()))) {
            return ifDense;
        }
        Count found = count(partition, new Range(mark.offset(), end), Set.of());
        long written = mark.count() + found.records;
        if (end > mark.offset() && (found.records == 0 || endsWith(stretch, written, found))) {
            return written;
        }
        throw holdsOthers(partition);
    }

    /** Fails unless as many records lie between the marks as they say. */
    void check(TopicPartition partition, Mark from, Mark to) throws IOException {
        long records = to.count() - from.count();
        if (to.offset() - from.offset() < records) {
            throw ClusterException.notYet(partition + " does not show all that was written to it");
        }
        if (to.offset() - from.offset() > records
                && count(partition, new Range(from.offset(), to.offset()), Set.of()).records != records) {
            throw holdsOthers(partition);
        }
    }

    private static IOException holdsOthers(TopicPartition partition) {
        return new IOException(partition + " holds other records than this restore would have written, since another "
                + "client has written there or the options differ. Delete the topic, or restore under another name");
    }

    private boolean endsWith(Stretch stretch, long written, Count found) throws IOException {
        Item last = found.last;
        return last != null
                && written <= stretch.total()
                && stretch.at(archive, written - 1).isCopiedBy(last);
    }

    /**
     * The offsets of the records with these indexes, which lie between two marks. Where compaction has since removed
     * some from among markers, it gives an earlier offset and says so.
     */
    Map<Long, Long> offsetsOf(
            TopicPartition partition, Mark from, Mark to, Set<Long> indexes, Collection<String> warnings)
            throws IOException {
        Map<Long, Long> offsets = new HashMap<>();
        indexes.forEach(
                index -> offsets.put(index, index == to.count() ? to.offset() : from.offset() + index - from.count()));
        long markers = to.offset() - from.offset() - (to.count() - from.count());
        Set<Long> inner = indexes.stream()
                .filter(index -> index < to.count())
                .map(index -> index - from.count())
                .collect(toSet());
        if (markers > 0 && !inner.isEmpty()) {
            Count found = count(partition, new Range(from.offset(), to.offset()), inner);
            if (found.records == to.count() - from.count()) {
                found.offsets.forEach((number, offset) -> offsets.put(from.count() + number, offset));
            } else {
                warnings.add(partition + " has changed since it was restored, so a group may read up to " + markers
                        + " of its records again.");
            }
        }
        return offsets;
    }

    /** What a range holds. */
    private static final class Count {
        private final Map<Long, Long> offsets = new HashMap<>();
        private long records;
        private @Nullable Item last;
    }

    private Count count(TopicPartition partition, Range range, Set<Long> numbers) throws IOException {
        if (reader == null) {
            reader = Readers.open(cluster, Map.of("fetch.max.wait.ms", 5));
        }
        Count count = new Count();
        Readers.scan(cluster, reader, partition, range, item -> {
            if (numbers.contains(count.records)) {
                count.offsets.put(count.records, item.offset());
            }
            count.records++;
            count.last = item;
            return true;
        });
        return count;
    }

    @Override
    public void close() {
        Readers.close(reader, Duration.ZERO);
    }
}
