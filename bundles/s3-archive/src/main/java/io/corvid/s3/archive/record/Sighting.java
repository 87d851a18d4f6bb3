package io.corvid.s3.archive.record;

import static java.util.stream.Collectors.toMap;

import io.corvid.s3.archive.format.Log;
import io.corvid.s3.archive.format.Survey;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.guard.AclEntry;
import io.corvid.transfer.guard.ClusterAcls;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/**
 * A cluster at one time. What could not be read is empty, and the last survey's then stays.
 *
 * @param names of all its topics
 * @param topics those to archive
 */
record Sighting(
        String cluster,
        long time,
        Set<String> names,
        List<TopicDescription> topics,
        Map<TopicPartition, Range> ranges,
        Map<String, Map<String, String>> settings,
        Optional<Map<String, String>> policies,
        Optional<Map<String, Map<TopicPartition, OffsetAndMetadata>>> groups,
        Optional<List<AclEntry>> acls,
        Survey.@Nullable Registry registry,
        List<String> omissions) {
    /** The next survey. Nothing that the last one knew of a topic is lost with the topic. */
    Survey after(Survey last, String pattern, ToLongFunction<Log> archived) {
        Map<String, Survey.Topic> next = new LinkedHashMap<>();
        Map<String, String> seen = topics.stream()
                .collect(toMap(TopicDescription::name, topic -> topic.topicId().toString()));
        for (Survey.Topic old : last.topics()) {
            next.put(
                    old.id(),
                    unseen(
                            old,
                            last,
                            old.id().equals(seen.get(old.name()))
                                    || (names.contains(old.name()) && !seen.containsKey(old.name()))));
        }
        Map<String, Map<String, Map<Integer, Survey.Position>>> readers = readers();
        // What a topic had lost before anyone asked for it to be archived is no gap.
        Predicate<String> wasWanted = Definition.selector(last.pattern());
        for (TopicDescription topic : topics) {
            Optional<Survey.Topic> old =
                    Optional.ofNullable(next.get(topic.topicId().toString()));
            Log first = new Log(topic.name(), topic.topicId().toString(), 0);
            next.put(
                    first.topicId(),
                    new Survey.Topic(
                            topic.name(),
                            first.topicId(),
                            old.map(Survey.Topic::firstSeen).orElse(time),
                            Survey.State.FOLLOWED,
                            topic.partitions().get(0).replicas().size(),
                            Optional.ofNullable(settings.get(topic.name()))
                                    .or(() -> old.map(Survey.Topic::settings))
                                    .orElse(Map.of()),
                            (policies.isPresent()
                                            ? policies.map(all -> all.get(topic.name()))
                                            : old.map(Survey.Topic::policies))
                                    .orElse(null),
                            partitions(topic, old, old.isEmpty() && !wasWanted.test(topic.name()), archived),
                            groups.isPresent()
                                    ? readers.getOrDefault(topic.name(), Map.of())
                                    : old.map(Survey.Topic::groups).orElse(Map.of()),
                            List.of()));
        }
        return new Survey(
                last.id(),
                cluster,
                pattern,
                time,
                List.copyOf(next.values()),
                acls.orElse(last.acls()),
                registry == null ? last.registry() : registry,
                omissions);
    }

    /** What stays of a topic unless it is seen again. People delete a topic's ACLs with it. */
    private static Survey.Topic unseen(Survey.Topic old, Survey last, boolean exists) {
        if (old.state() == Survey.State.DELETED) {
            return old;
        }
        if (exists) {
            return old.in(Survey.State.LEFT, List.of());
        }
        NavigableSet<String> name = new TreeSet<>(Set.of(old.name()));
        return old.in(
                Survey.State.DELETED,
                last.acls().stream()
                        .filter(acl -> acl.binding().pattern().resourceType() == ResourceType.TOPIC)
                        .filter(acl -> ClusterAcls.matching(acl.binding().pattern(), name)
                                .findAny()
                                .isPresent())
                        .toList());
    }

    private List<Survey.Partition> partitions(
            TopicDescription topic, Optional<Survey.Topic> old, boolean beginsNow, ToLongFunction<Log> archived) {
        List<Survey.Partition> known = old.map(Survey.Topic::partitions).orElse(List.of());
        return IntStream.range(0, Math.max(known.size(), topic.partitions().size()))
                .mapToObj(number -> {
                    Optional<Range> range = Optional.ofNullable(ranges.get(new TopicPartition(topic.name(), number)));
                    long begin =
                            range.filter(any -> beginsNow).map(Range::start).orElse(0L);
                    Survey.Partition last =
                            number < known.size() ? known.get(number) : new Survey.Partition(begin, begin, begin);
                    long stored = archived.applyAsLong(
                            new Log(topic.name(), topic.topicId().toString(), number));
                    return new Survey.Partition(
                            last.begin(),
                            Math.max(last.archived(), stored),
                            range.map(Range::end).orElse(last.end()));
                })
                .toList();
    }

    /** By topic, group and partition. */
    private Map<String, Map<String, Map<Integer, Survey.Position>>> readers() {
        Map<String, Map<String, Map<Integer, Survey.Position>>> readers = new HashMap<>();
        groups.orElse(Map.of())
                .forEach((group, offsets) -> offsets.forEach((partition, offset) -> {
                    if (offset != null) {
                        readers.computeIfAbsent(partition.topic(), topic -> new TreeMap<>())
                                .computeIfAbsent(group, name -> new TreeMap<>())
                                .put(partition.partition(), new Survey.Position(offset.offset(), offset.metadata()));
                    }
                }));
        return readers;
    }
}
