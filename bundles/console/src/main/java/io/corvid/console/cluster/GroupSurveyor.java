package io.corvid.console.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.corvid.console.web.Problem;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.Groups;
import io.corvid.transfer.cluster.Range;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListGroupsResult;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Takes the groups' part of a census. It is for one thread. */
final class GroupSurveyor {
    private static final Set<GroupType> WITH_OFFSETS = Set.of(GroupType.CLASSIC, GroupType.CONSUMER, GroupType.STREAMS);

    /** A gap of up to so many offsets that does not move may be no more than the markers of transactions. */
    private static final int SMALL_GAP = 100;

    /** A group, and what it has committed. */
    record Listed(GroupListing listing, Map<TopicPartition, Long> offsets) {}

    private record Reading(String group, TopicPartition partition) {}

    private final Cluster cluster;
    private final Readers readers;
    private final Rates<Reading> rates = new Rates<>();
    private Map<TopicPartition, Range> rangesBefore = Map.of();
    private Map<Unread, OptionalLong> looked = Map.of();

    GroupSurveyor(Cluster cluster, Readers readers) {
        this.cluster = cluster;
        this.readers = readers;
    }

    /** Call it before the partitions' ends are asked for, so that no fast reader is ahead of those. */
    Map<String, Listed> list(List<String> gaps) throws IOException {
        ListGroupsResult all = cluster.ask("list groups", admin -> completedFuture(admin.listGroups()));
        if (!cluster.ask("list groups", any -> all.errors()).isEmpty()) {
            gaps.add("A broker does not list its groups.");
        }
        Map<String, GroupListing> listings = cluster.ask("list groups", any -> all.valid()).stream()
                .filter(group -> WITH_OFFSETS.contains(group.type().orElse(GroupType.CLASSIC)))
                .filter(group -> !group.protocol().equals("connect"))
                .collect(toMap(GroupListing::groupId, group -> group, (one, other) -> one));
        Map<String, Listed> listed = new HashMap<>();
        new Groups(cluster).offsets(listings.keySet()).forEach((name, answer) -> {
            answer.value()
                    .ifPresent(commits ->
                            listed.put(name, new Listed(requireNonNull(listings.get(name)), offsetsOf(commits))));
            answer.trouble()
                    .filter(failure -> !failure.is(GroupIdNotFoundException.class))
                    .ifPresent(failure -> gaps.add(Problem.sentence(failure.getMessage())));
        });
        return listed;
    }

    static Map<TopicPartition, Long> offsetsOf(Map<TopicPartition, OffsetAndMetadata> commits) {
        return commits.entrySet().stream()
                .filter(commit -> commit.getValue() != null)
                .collect(toMap(Map.Entry::getKey, commit -> commit.getValue().offset()));
    }

    NavigableMap<String, Census.Group> measure(
            Map<String, Listed> listed, Map<TopicPartition, Range> ranges, long nanos) {
        Map<Reading, Long> offsets = new HashMap<>();
        listed.forEach((name, group) ->
                group.offsets().forEach((partition, offset) -> offsets.put(new Reading(name, partition), offset)));
        ToDoubleFunction<Reading> rate = rates.update(offsets, nanos);
        lookAtSmallGaps(listed.values().stream().flatMap(group -> unread(group, ranges)));
        NavigableMap<String, Census.Group> groups = new TreeMap<>();
        listed.forEach((name, group) -> groups.put(
                name,
                new Census.Group(
                        name,
                        group.listing().type().orElse(GroupType.CLASSIC).toString(),
                        group.listing().groupState().orElse(GroupState.UNKNOWN).toString(),
                        unread(group, ranges)
                                .collect(toMap(each -> each.partition().topic(), this::lagOf, Long::sum)),
                        group.offsets().keySet().stream()
                                .map(partition -> new Reading(name, partition))
                                .mapToDouble(rate)
                                .sum())));
        rangesBefore = ranges;
        return groups;
    }

    private static Stream<Unread> unread(Listed group, Map<TopicPartition, Range> ranges) {
        return group.offsets().entrySet().stream()
                .flatMap(commit -> Stream.ofNullable(ranges.get(commit.getKey()))
                        .map(range -> Unread.of(commit.getKey(), commit.getValue(), range)));
    }

    private long lagOf(Unread unread) {
        return OptionalLong.empty().equals(looked.get(unread)) ? 0 : unread.offsets();
    }

    private void lookAtSmallGaps(Stream<Unread> all) {
        Set<Unread> doubtful = all.filter(each -> each.offsets() > 0 && each.offsets() <= SMALL_GAP)
                .filter(each -> rangesBefore
                                .getOrDefault(each.partition(), new Range(0, each.end()))
                                .end()
                        == each.end())
                .collect(toSet());
        Map<Unread, OptionalLong> known = new HashMap<>(looked);
        known.keySet().retainAll(doubtful);
        looked = known;
        known.putAll(Unread.lookAt(
                doubtful.stream().filter(each -> !known.containsKey(each)).toList(), readers));
    }
}
