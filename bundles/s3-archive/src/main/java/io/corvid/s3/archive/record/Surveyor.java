package io.corvid.s3.archive.record;

import static java.util.Comparator.comparing;

import io.corvid.credentials.guards.Guards;
import io.corvid.credentials.node.OwnRules;
import io.corvid.s3.BucketException;
import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Survey;
import io.corvid.transfer.cluster.Answer;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Groups;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import io.corvid.transfer.guard.AclEntry;
import io.corvid.transfer.guard.ClusterAcls;
import io.corvid.transfer.guard.ClusterGuards;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Writes an archive's survey. Any of its writers may: each sees the whole cluster, and the newer survey stays. */
public record Surveyor(Archive archive, Cluster cluster, Definition definition, Receipts receipts) {
    private interface Part<T> {
        T read() throws IOException;
    }

    /** The stored one if that is younger than the flush interval, and else a new one. */
    Survey recent() throws IOException {
        Optional<Survey> stored = archive.survey();
        long age = System.currentTimeMillis() - stored.map(Survey::time).orElse(0L);
        return stored.isPresent()
                        && Math.abs(age) < definition.flushMs() * 9 / 10
                        && stored.get().cluster().equals(cluster.id())
                ? stored.get()
                : survey();
    }

    public Survey survey() throws IOException {
        Sighting seen = look();
        Optional<Survey> stored = archive.survey();
        Survey last = stored.orElseGet(() ->
                new Survey(Uuid.randomUuid().toString(), seen.cluster(), "", 0, List.of(), List.of(), null, List.of()));
        if (!last.cluster().equals(seen.cluster())) {
            throw new BucketException(
                    BucketException.Kind.MISCONFIGURED,
                    archive.address() + " is the archive of another cluster, " + last.cluster()
                            + ". Choose another name for this one's");
        }
        if (last.time() > seen.time()
                && last.time() <= System.currentTimeMillis()
                && last.pattern().equals(definition.topics())) {
            return last;
        }
        Survey next = seen.after(last, definition.topics(), receipts.read(last.id()));
        next = next.with(registryOf(last, next.registry()));
        if (stored.isEmpty()) {
            // The first survey gives the archive its id, by which a restore knows its own records, so only one may.
            return archive.begin(next).id().equals(next.id()) ? next : survey();
        }
        archive.write(next);
        return next;
    }

    private Survey.@Nullable Registry registryOf(Survey last, Survey.@Nullable Registry now) throws IOException {
        Survey.Registry before = last.registry();
        long reached = now != null && before != null && now.id().equals(before.id()) ? before.archived() : 0;
        return now == null ? null : new Survey.Registry(now.topic(), now.id(), archive.endOf(now.log(), reached));
    }

    /** A registry makes its topic with the first schema. One of another name is found by the next survey. */
    boolean hasAnotherRegistry(Survey known) throws IOException {
        Optional<Survey.Registry> registry = Optional.ofNullable(known.registry());
        String name = registry.map(Survey.Registry::topic).orElse(ClusterGuards.USUAL_SCHEMAS);
        String id = new Topics(cluster).ids(List.of(name)).get(name);
        return id != null && registry.filter(found -> found.id().equals(id)).isEmpty();
    }

    private Sighting look() throws IOException {
        long time = System.currentTimeMillis();
        String id = cluster.id();
        Topics topics = new Topics(cluster);
        List<String> omissions = new ArrayList<>();
        Optional<Optional<Guards>> guards = attempt("Record policies", omissions, new ClusterGuards(cluster)::read);
        String schemas = new ClusterGuards(cluster).registryTopic().orElse(ClusterGuards.USUAL_SCHEMAS);
        Survey.Registry registry = attempt("Schemas", omissions, () -> topics.existing(List.of(schemas)))
                .map(found -> found.get(schemas))
                .map(topic -> new Survey.Registry(schemas, topic.topicId().toString(), 0))
                .orElse(null);
        Set<String> names = new HashSet<>(topics.names());
        List<String> wanted =
                names.stream().filter(definition.wanted(registry)).sorted().toList();
        Map<String, TopicDescription> described = topics.existing(wanted);
        Map<TopicPartition, Range> ranges = topics.rangesOf(described.values());
        Map<String, Map<String, String>> settings = settings(topics.settings(described.keySet()), omissions);
        Optional<Map<String, Map<TopicPartition, OffsetAndMetadata>>> groups =
                attempt("Groups' offsets", omissions, this::groups);
        // A topic that was deleted meanwhile has lost its settings and its groups, which the last survey still has.
        Map<String, TopicDescription> still = topics.existing(described.keySet());
        List<TopicDescription> lasting = wanted.stream()
                .flatMap(name -> Stream.ofNullable(described.get(name)))
                .filter(topic -> Optional.ofNullable(still.get(topic.name()))
                        .filter(now -> now.topicId().equals(topic.topicId()))
                        .isPresent())
                .toList();
        wanted.forEach(names::remove);
        lasting.forEach(topic -> names.add(topic.name()));
        return new Sighting(
                id,
                time,
                names,
                lasting,
                ranges,
                settings,
                guards.map(found -> found.map(Guards::recordPolicies).orElse(Map.of())),
                groups,
                attempt("ACLs", omissions, new ClusterAcls(cluster)::read)
                        .map(found -> found.orElse(Set.of()).stream()
                                .map(AclEntry::of)
                                .sorted(comparing(AclEntry::key))
                                .toList()),
                registry,
                omissions);
    }

    private static Map<String, Map<String, String>> settings(
            Map<String, Answer<Config>> answers, List<String> omissions) {
        Map<String, Map<String, String>> settings = new HashMap<>();
        answers.forEach((topic, answer) ->
                answer.value().ifPresent(found -> settings.put(topic, new TreeMap<>(Topics.own(found)))));
        answers.values().stream()
                .flatMap(answer -> answer.trouble().stream())
                .filter(failure -> !failure.is(UnknownTopicOrPartitionException.class))
                .findAny()
                .ifPresent(failure -> omissions.add(omission("Topics' settings", failure)));
        return settings;
    }

    private Map<String, Map<TopicPartition, OffsetAndMetadata>> groups() throws IOException {
        Groups groups = new Groups(cluster);
        Predicate<String> isOthers =
                name -> !name.startsWith(OwnRules.ARCHIVE_GROUPS) && !name.equals(receipts.group());
        ListGroupsOptions withOffsets = new ListGroupsOptions().withProtocolTypes(Set.of("", "consumer", "streams"));
        Map<String, Map<TopicPartition, OffsetAndMetadata>> offsets = new HashMap<>();
        for (Map.Entry<String, Answer<Map<TopicPartition, OffsetAndMetadata>>> each :
                groups.offsets(groups.activity(withOffsets, isOthers).keySet()).entrySet()) {
            ClusterException failure = each.getValue().failure();
            if (failure != null && !failure.is(GroupIdNotFoundException.class)) {
                throw failure;
            }
            each.getValue().value().ifPresent(found -> offsets.put(each.getKey(), found));
        }
        return offsets;
    }

    private static <T> Optional<T> attempt(String what, List<String> omissions, Part<T> part) throws IOException {
        try {
            return Optional.of(part.read());
        } catch (ClusterException e) {
            omissions.add(omission(what, e));
            return Optional.empty();
        }
    }

    private static String omission(String what, IOException failure) {
        return what + " are not kept up to date: " + failure.getMessage() + ".";
    }
}
