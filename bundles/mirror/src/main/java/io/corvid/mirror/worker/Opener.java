package io.corvid.mirror.worker;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.config.FlowSettings;
import io.corvid.mirror.position.Resumption;
import io.corvid.mirror.position.Resumption.WayBack;
import io.corvid.mirror.position.Trail;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import io.corvid.transfer.journal.Entries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.mirror.StockTask;
import org.apache.kafka.connect.storage.OffsetStorageReader;

/** Finds out where a task's partitions go on. It blocks. */
record Opener(Route route, StockTask stock, OffsetStorageReader offsets, boolean fromEnd) {

    /** For each topic that could not be opened, whole, {@code waiting} says why. */
    record Opened(List<Lane> lanes, Map<String, String> waiting) {}

    /** A trail that is given is newer than the journal's. */
    Opened open(Map<TopicPartition, Optional<Trail>> wanted) throws IOException {
        FlowSettings flow = route.settings();
        route.source().id();
        Entries entries = route.journal().read();
        Map<String, String> waiting = new TreeMap<>();
        Set<String> topics = wanted.keySet().stream().map(TopicPartition::topic).collect(toSet());
        topics.forEach(topic -> obstacle(topic, entries).ifPresent(why -> waiting.put(topic, why)));
        topics.removeAll(waiting.keySet());

        Map<String, String> ids = new Topics(route.source()).ids(topics);
        Map<TopicPartition, Range> sources = new Topics(route.source()).ranges(topics);
        Map<TopicPartition, Range> targets = new Topics(route.target())
                .ranges(topics.stream().map(flow::targetTopic).toList());
        Map<Map<String, Object>, Map<String, Object>> stored =
                offsets.offsets(wanted.keySet().stream().map(stock::offsetKey).toList());
        Map<TopicPartition, WayBack> waysBack = waysBack(ids);

        List<Lane> lanes = new ArrayList<>();
        wanted.forEach((partition, known) -> {
            String name = flow.targetTopic(partition.topic());
            String id = ids.get(partition.topic());
            Range source = sources.get(partition);
            Range target = targets.get(new TopicPartition(name, partition.partition()));
            if (id == null || source == null) {
                waiting.putIfAbsent(partition.topic(), flow.source() + " does not serve " + partition);
            } else if (target == null) {
                waiting.putIfAbsent(
                        partition.topic(),
                        flow.target() + " does not serve " + name + "-" + partition.partition()
                                + ". If this lasts, the mirror could not create it: see logs/server.log");
            } else {
                Map<String, Object> offset = requireNonNullElse(stored.get(stock.offsetKey(partition)), Map.of());
                Trail trail = known.or(() -> entries.get(Shelves.TRAIL, partition.toString()))
                        .orElse(null);
                lanes.add(new Lane(
                        partition,
                        name,
                        stock,
                        new Resumption(id, source, target, offset, waysBack.get(partition))
                                .open(trail, fromEnd, System.currentTimeMillis())));
            }
        });
        return new Opened(lanes, waiting);
    }

    private Optional<String> obstacle(String topic, Entries entries) {
        if (route.settings().loops(topic)) {
            return Optional.of("both directions would copy it under one name, for ever. Enable one of them, or give "
                    + "them different topics");
        }
        return entries.get(Shelves.TOPIC, topic).isPresent()
                ? Optional.empty()
                : Optional.of("its ACLs and policies have yet to cross");
    }

    /** Those of partitions whose earlier records the target still has, since they came from there. */
    private Map<TopicPartition, WayBack> waysBack(Map<String, String> ids) throws IOException {
        Map<TopicPartition, WayBack> ways = new HashMap<>();
        if (route.settings().keepsNames()) {
            Entries opposite = route.readOpposite();
            route.oppositeTrails(opposite)
                    .forEach((partition, trail) -> opposite.get(Shelves.HANDOVER, partition.toString())
                            .filter(handover -> handover.topicId().equals(ids.get(partition.topic())))
                            .ifPresent(
                                    handover -> ways.put(partition, new WayBack(handover.offset(), trail.copiedTo()))));
        }
        return ways;
    }
}
