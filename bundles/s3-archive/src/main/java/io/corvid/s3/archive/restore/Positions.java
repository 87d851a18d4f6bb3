package io.corvid.s3.archive.restore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Parallel;
import io.corvid.s3.archive.format.Survey;
import io.corvid.s3.archive.restore.Claim.Mark;
import io.corvid.transfer.cluster.Answer;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Groups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.jspecify.annotations.Nullable;

/** Puts each group at its first unread record. */
record Positions(Archive archive, Cluster cluster, Ledger ledger, Collection<String> warnings) {
    /** @param placed the groups that now have their positions */
    record Outcome(Set<String> placed, List<String> failures) {}

    /**
     * Where a group belongs in one partition.
     *
     * @param base below this lie the records that the topic had before
     * @param wasPlaced whether an earlier run has put the group there
     */
    record Place(OffsetAndMetadata offset, long base, boolean wasPlaced) {
        /** A group that has read on since, or has yet to read older records, stays where it is. */
        boolean replaces(@Nullable OffsetAndMetadata present) {
            return present == null
                    || (present.offset() >= base
                            && (wasPlaced ? present.offset() < offset.offset() : present.offset() != offset.offset()));
        }
    }

    /** @param earlier the claims as they were before this run's records */
    Outcome restore(List<Plan.Topic> topics, Map<String, Claim> earlier, Map<String, Claim> claims) throws IOException {
        Map<String, Map<TopicPartition, Place>> places = new TreeMap<>();
        for (Plan.Topic topic : topics) {
            Claim before = requireNonNull(earlier.get(topic.name()));
            Claim claim = requireNonNull(claims.get(topic.name()));
            Map<String, Map<Integer, Survey.Position>> groups = topic.source().groups();
            List<Map<Long, Long>> indexes = Parallel.map(
                    topic.partitions(),
                    stretch -> stretch.indexesOf(
                            archive,
                            groups.values().stream()
                                    .flatMap(positions -> Stream.ofNullable(
                                            positions.get(stretch.log().partition())))
                                    .map(Survey.Position::offset)
                                    .collect(toCollection(TreeSet::new))));
            for (int number = 0; number < indexes.size(); number++) {
                TopicPartition partition = topic.target(number);
                Map<Long, Long> indexOf = indexes.get(number);
                Map<Long, Long> offsetOf = offsets(partition, indexOf.values(), before, claim);
                groups.forEach((group, positions) -> Optional.ofNullable(positions.get(partition.partition()))
                        .map(position -> new OffsetAndMetadata(
                                requireNonNull(offsetOf.get(indexOf.get(position.offset()))), position.metadata()))
                        .map(offset -> new Place(
                                offset,
                                claim.base(partition.partition()).offset(),
                                claim.groups().contains(group)))
                        .ifPresent(place -> places.computeIfAbsent(group, name -> new HashMap<>())
                                .put(partition, place)));
            }
        }
        return commit(places);
    }

    /** What an earlier run has written may have been compacted since, and is kept apart. */
    private Map<Long, Long> offsets(TopicPartition partition, Collection<Long> indexes, Claim before, Claim claim)
            throws IOException {
        int number = partition.partition();
        Mark between = before.mark(number);
        Map<Boolean, Set<Long>> byAge =
                indexes.stream().collect(Collectors.partitioningBy(index -> index < between.count(), toSet()));
        Map<Long, Long> offsets =
                ledger.offsetsOf(partition, claim.base(number), between, requireNonNull(byAge.get(true)), warnings);
        offsets.putAll(
                ledger.offsetsOf(partition, between, claim.mark(number), requireNonNull(byAge.get(false)), warnings));
        return offsets;
    }

    private Outcome commit(Map<String, Map<TopicPartition, Place>> places) throws IOException {
        Outcome outcome = new Outcome(new TreeSet<>(), new ArrayList<>());
        Map<String, Answer<Map<TopicPartition, OffsetAndMetadata>>> present =
                new Groups(cluster).offsets(places.keySet());
        for (Map.Entry<String, Map<TopicPartition, Place>> each : places.entrySet()) {
            String group = each.getKey();
            try {
                commit(group, each.getValue(), requireNonNull(present.get(group)));
                outcome.placed().add(group);
            } catch (ClusterException e) {
                if (e.isUnanswered()) {
                    throw e;
                }
                outcome.failures()
                        .add(
                                e.is(UnknownMemberIdException.class)
                                        ? group + " is active: stop its consumers"
                                        : e.getMessage());
            }
        }
        return outcome;
    }

    private void commit(
            String group, Map<TopicPartition, Place> places, Answer<Map<TopicPartition, OffsetAndMetadata>> answer)
            throws IOException {
        ClusterException failure = answer.failure();
        if (failure != null && !failure.is(GroupIdNotFoundException.class)) {
            throw failure;
        }
        Map<TopicPartition, OffsetAndMetadata> present = answer.value().orElse(Map.of());
        Map<TopicPartition, OffsetAndMetadata> moves = new HashMap<>();
        places.forEach((partition, place) -> {
            if (place.replaces(present.get(partition))) {
                moves.put(partition, place.offset());
            }
        });
        if (!moves.isEmpty()) {
            cluster.ask(
                    "set the offsets of " + group,
                    admin -> admin.alterConsumerGroupOffsets(group, moves).all());
        }
    }
}
