package io.corvid.console.api;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.audit.Act;
import io.corvid.console.access.Caller;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Census;
import io.corvid.console.cluster.Internal;
import io.corvid.console.cluster.Kafka;
import io.corvid.console.cluster.Partitions;
import io.corvid.console.cluster.Unread;
import io.corvid.console.web.Problem;
import io.corvid.credentials.event.EventType;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.StreamsGroupDescription;
import org.apache.kafka.clients.admin.StreamsGroupMemberDescription;
import org.apache.kafka.clients.admin.StreamsGroupSubtopologyDescription;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.jspecify.annotations.Nullable;

/**
 * Looks at consumer and Streams groups, and deletes them. As in Kafka, a topic that the user may not see is left out.
 */
record GroupRoutes(Kafka kafka) {
    private static final int MOST_NAMED = 3;
    private static final Map<String, Comparator<Row>> ORDERS = Map.of(
            "name",
            comparing(Row::name),
            "state",
            comparing(Row::state),
            "lag",
            comparingLong(Row::lag),
            "rate",
            Comparator.comparingDouble(Row::rate));

    /** Only the first few topics are named. */
    record Row(String name, String type, String state, List<String> topics, int topicCount, long lag, double rate) {}

    private record Member(
            String id,
            String client,
            String host,
            @JsonIgnore Set<TopicPartition> assigned,
            int partitions) {
        static Member of(String id, String client, String host, Set<TopicPartition> assigned) {
            return new Member(id, client, host.replaceFirst("^/", ""), assigned, assigned.size());
        }
    }

    private record Described(GroupType type, GroupState state, int coordinator, List<Member> members) {}

    /** With no commit there is no lag. The age is that of the first unread record, if that was found in time. */
    private record Position(
            String topic,
            int partition,
            @Nullable Long offset,
            @Nullable Long end,
            @Nullable Long lag,
            @Nullable Long ageMillis,
            @Nullable String client) {}

    private record Detail(
            String name,
            String type,
            String state,
            int coordinator,
            boolean internal,
            List<Member> members,
            List<Position> positions) {}

    void addTo(Router router) {
        router.listed("GET groups", Right.VIEW, this::list);
        router.named("GET group", Right.VIEW, this::detail);
        router.named("DELETE group", Right.DELETE, this::delete);
    }

    static Stream<Row> rows(Census census, Caller caller, Set<String> seenTopics) {
        return caller.visible(ResourceType.GROUP, census.groups().keySet()).stream()
                .map(census.groups()::get)
                .map(group -> {
                    List<String> topics = group.lag().keySet().stream()
                            .filter(seenTopics::contains)
                            .sorted()
                            .toList();
                    return new Row(
                            group.name(),
                            group.type(),
                            group.state(),
                            topics.subList(0, Math.min(MOST_NAMED, topics.size())),
                            topics.size(),
                            group.lagIn(seenTopics::contains),
                            group.rate());
                });
    }

    private Object list(Call call) {
        Census census = kafka.observatory().census();
        Set<String> seen =
                call.caller().visible(ResourceType.TOPIC, census.topics().keySet());
        Predicate<String> wanted =
                call.search().and(name -> call.optional("internal").equals("true") || !Internal.isGroup(name));
        return call.page(call.sorted(rows(census, call.caller(), seen).filter(row -> wanted.test(row.name())), ORDERS))
                .but(kafka.observatory().caveatOf(census));
    }

    private Object detail(Call call) throws IOException {
        String name = call.name();
        call.caller().require(Operation.DESCRIBE, ResourceType.GROUP, name);
        Described group = describe(name, kafka.cluster());
        Map<TopicPartition, Long> offsets = Partitions.committedBy(name, kafka.cluster());
        Map<TopicPartition, String> clients = new HashMap<>();
        group.members()
                .forEach(member -> member.assigned().forEach(partition -> clients.put(partition, member.client())));
        Set<TopicPartition> all =
                new TreeSet<>(comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition));
        all.addAll(offsets.keySet());
        all.addAll(clients.keySet());
        Set<String> seen = call.caller()
                .visible(
                        ResourceType.TOPIC,
                        all.stream().map(TopicPartition::topic).collect(toSet()));
        all.removeIf(partition -> !seen.contains(partition.topic()));
        return new Detail(
                name,
                group.type().toString(),
                group.state().toString(),
                group.coordinator(),
                Internal.isGroup(name),
                group.members(),
                positions(all, offsets, clients));
    }

    private List<Position> positions(
            Set<TopicPartition> all, Map<TopicPartition, Long> offsets, Map<TopicPartition, String> clients)
            throws IOException {
        Map<TopicPartition, Range> ranges = new Topics(kafka.cluster())
                .ranges(all.stream().map(TopicPartition::topic).collect(toSet()));
        Map<TopicPartition, Unread> unread = new HashMap<>();
        ranges.forEach((partition, range) -> Optional.ofNullable(offsets.get(partition))
                .ifPresent(offset -> unread.put(partition, Unread.of(partition, offset, range))));
        Map<Unread, OptionalLong> firsts = Unread.lookAt(unread.values(), kafka.readers());
        long now = System.currentTimeMillis();
        return all.stream()
                .map(partition -> {
                    Optional<Unread> rest = Optional.ofNullable(unread.get(partition));
                    Optional<OptionalLong> first = rest.map(firsts::get);
                    return new Position(
                            partition.topic(),
                            partition.partition(),
                            offsets.get(partition),
                            Optional.ofNullable(ranges.get(partition))
                                    .map(Range::end)
                                    .orElse(null),
                            rest.map(some -> first.filter(OptionalLong::isEmpty).isPresent() ? 0 : some.offsets())
                                    .orElse(null),
                            first.map(time -> time.orElse(-1))
                                    .filter(time -> time >= 0)
                                    .map(time -> Math.max(0, now - time))
                                    .orElse(null),
                            clients.get(partition));
                })
                .toList();
    }

    /** Kafka describes each kind of group by a request of its own. */
    private static Described describe(String name, Cluster cluster) throws IOException {
        try {
            ConsumerGroupDescription group = cluster.ask(
                    "describe the group",
                    admin -> admin.describeConsumerGroups(List.of(name))
                            .describedGroups()
                            .get(name));
            return new Described(
                    group.type(),
                    group.groupState(),
                    group.coordinator().id(),
                    group.members().stream()
                            .map(member -> Member.of(
                                    member.consumerId(),
                                    member.clientId(),
                                    member.host(),
                                    member.assignment().topicPartitions()))
                            .toList());
        } catch (ClusterException e) {
            if (!e.is(GroupIdNotFoundException.class)) {
                throw e;
            }
            return describeStreams(name, cluster);
        }
    }

    private static Described describeStreams(String name, Cluster cluster) throws IOException {
        StreamsGroupDescription group = Optional.ofNullable(cluster.<String, StreamsGroupDescription>askEach(
                                "describe the group",
                                admin -> admin.describeStreamsGroups(List.of(name))
                                        .describedGroups())
                        .get(name))
                .orElseThrow(() -> Problem.missing(
                        "There is no such consumer group. It may have been deleted, or its offsets have expired."));
        Map<String, Collection<String>> sources = group.subtopologies().stream()
                .collect(toMap(
                        StreamsGroupSubtopologyDescription::subtopologyId,
                        StreamsGroupSubtopologyDescription::sourceTopics));
        return new Described(
                GroupType.STREAMS,
                group.groupState(),
                group.coordinator().id(),
                group.members().stream()
                        .map(member -> Member.of(
                                member.memberId(),
                                member.clientId(),
                                member.clientHost(),
                                partitionsOf(member, sources)))
                        .toList());
    }

    private static Set<TopicPartition> partitionsOf(
            StreamsGroupMemberDescription member, Map<String, Collection<String>> sources) {
        return member.assignment().activeTasks().stream()
                .flatMap(tasks -> sources.getOrDefault(tasks.subtopologyId(), List.of()).stream()
                        .flatMap(topic -> tasks.partitions().stream().map(number -> new TopicPartition(topic, number))))
                .collect(toSet());
    }

    /** Returns the name of the act's group if the console may change it, and it has no members. */
    static String changeable(Caller caller, Act act, Cluster cluster) throws IOException {
        String name = act.subject();
        if (Internal.isGroup(name)) {
            throw caller.refusal(act, "This group is the cluster's own. The console does not change it.");
        }
        if (!describe(name, cluster).members().isEmpty()) {
            throw Problem.conflict("The group has members. Stop its consumers first.");
        }
        return name;
    }

    private Object delete(Call call) throws IOException {
        Act act = EventType.GROUP_DELETE.on(call.name());
        call.caller().require(act, Operation.DELETE, ResourceType.GROUP, call.name());
        call.requireConfirmation(call.name());
        List<String> group = List.of(changeable(call.caller(), act, kafka.cluster()));
        call.caller()
                .audited(
                        act,
                        () -> kafka.cluster()
                                .ask(
                                        "delete the group",
                                        admin -> admin.deleteConsumerGroups(group)
                                                .all()));
        kafka.observatory().changed();
        return Map.of();
    }
}
