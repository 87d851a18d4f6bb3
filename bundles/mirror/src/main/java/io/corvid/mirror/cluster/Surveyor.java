package io.corvid.mirror.cluster;

import static java.util.Comparator.comparing;

import io.corvid.mirror.position.Survey;
import io.corvid.mirror.position.Surveys;
import io.corvid.mirror.position.Trails;
import io.corvid.transfer.cluster.Answer;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Groups;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import io.corvid.transfer.journal.Entries;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Asks a flow's source how things stand. A source that fails halfway gives no survey, and the last one stays. */
public record Surveyor(Route route) {

    public Survey take(Entries entries) throws IOException {
        long time = System.currentTimeMillis();
        String clusterId = route.source().id();
        Survey earlier = Shelves.survey(entries);
        requireSameCluster(clusterId, earlier.head(), entries);
        Entries opposite = route.readOpposite();
        // Groups first, so that none is beyond the end that its partition is found to have.
        Map<String, Survey.Group> groups = groups();
        Survey fresh = new Survey(
                new Survey.Head(clusterId, time, opposite.get(Shelves.FAILOVER).orElse(0L)), topics(earlier), groups);
        Trails back = new Trails(route.oppositeTrails(opposite), topic -> topic);
        return new Surveys(earlier, route.trails(entries), back, route.settings()::originOnTarget).complete(fresh);
    }

    /** A cluster that was built anew has no groups and no ACLs, and those that a failover needs would be forgotten. */
    private void requireSameCluster(String id, Survey.Head earlier, Entries entries) throws IOException {
        long accepted = Math.max(
                entries.get(Shelves.FAILOVER).orElse(0L),
                entries.get(Shelves.ACKNOWLEDGED).orElse(0L));
        if (!earlier.clusterId().isEmpty() && !earlier.clusterId().equals(id) && accepted < earlier.time()) {
            throw new IOException(route.source().alias() + " is now the cluster " + id + ", and was "
                    + earlier.clusterId() + ". Fail over from the old one, or run 'corvid mirror acknowledge'");
        }
    }

    private Map<String, Survey.Topic> topics(Survey earlier) throws IOException {
        Topics source = new Topics(route.source());
        List<String> names = route
                .source()
                .ask("list topics", admin -> admin.listTopics().names())
                .stream()
                .filter(route.settings().stock()::mirrorsTopic)
                .toList();
        Map<String, TopicDescription> described = source.describe(names);
        Map<TopicPartition, Range> ranges = source.rangesOf(described.values());
        if (described.size() < names.size() || (ranges.isEmpty() && !names.isEmpty())) {
            route.source().id();
        }
        Map<String, Survey.Topic> topics = new HashMap<>(earlier.topics());
        topics.keySet().retainAll(new HashSet<>(names));
        described.forEach(
                (name, topic) -> topics.put(name, topic(topic, ranges, Optional.ofNullable(topics.get(name)))));
        return topics;
    }

    /** A partition that is offline stays as it was last seen. */
    private static Survey.Topic topic(
            TopicDescription topic, Map<TopicPartition, Range> ranges, Optional<Survey.Topic> earlier) {
        String id = topic.topicId().toString();
        return new Survey.Topic(
                id,
                IntStream.range(0, topic.partitions().size())
                        .mapToObj(number -> Optional.ofNullable(ranges.get(new TopicPartition(topic.name(), number)))
                                .or(() -> earlier.filter(old -> old.id().equals(id)
                                                && number < old.partitions().size())
                                        .map(old -> old.partitions().get(number))
                                        .map(old -> new Range(old.start(), old.end())))
                                .orElse(new Range(0, 0)))
                        .map(range -> new Survey.Partition(range.start(), range.end(), 0))
                        .toList());
    }

    private Map<String, Survey.Group> groups() throws IOException {
        Groups source = new Groups(route.source());
        Map<String, Boolean> activity = source.activity(route.settings().stock()::mirrorsGroup);
        Map<String, Survey.Group> groups = new HashMap<>();
        for (Map.Entry<String, Answer<Map<TopicPartition, OffsetAndMetadata>>> each :
                source.offsets(activity.keySet()).entrySet()) {
            ClusterException failure = each.getValue().failure();
            if (failure != null && failure.isUnanswered()) {
                throw failure;
            }
            List<Survey.Place> places = places(each.getValue().value().orElse(Map.of()));
            if (failure != null || !places.isEmpty()) {
                groups.put(
                        each.getKey(),
                        new Survey.Group(
                                activity.getOrDefault(each.getKey(), false),
                                places,
                                failure == null ? null : failure.getMessage()));
            }
        }
        return groups;
    }

    private static List<Survey.Place> places(Map<TopicPartition, OffsetAndMetadata> offsets) {
        return offsets.entrySet().stream()
                .filter(each -> each.getValue() != null)
                .map(each -> new Survey.Place(
                        each.getKey().topic(),
                        each.getKey().partition(),
                        each.getValue().offset(),
                        null))
                .sorted(comparing(Survey.Place::topic).thenComparingInt(Survey.Place::partition))
                .toList();
    }
}
