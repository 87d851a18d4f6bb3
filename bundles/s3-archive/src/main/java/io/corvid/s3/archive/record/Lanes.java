package io.corvid.s3.archive.record;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.Log;
import io.corvid.s3.archive.format.Parallel;
import io.corvid.s3.archive.format.Survey;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.Range;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;

/** The partitions of one writer, each bound to the life of its topic. It is for one thread. */
final class Lanes {
    private final Archive archive;
    private final Topics topics;
    private final Tap tap;
    private final Uploads uploads;
    private final Map<TopicPartition, Lane> open = new HashMap<>();
    private final Set<TopicPartition> waiting = new HashSet<>();
    private boolean flowing = true;

    Lanes(Archive archive, Cluster cluster, Tap tap, Uploads uploads) {
        this.archive = archive;
        this.tap = tap;
        this.uploads = uploads;
        topics = new Topics(cluster);
    }

    Map<TopicPartition, Lane> open() {
        return Collections.unmodifiableMap(open);
    }

    Set<TopicPartition> waiting() {
        return Collections.unmodifiableSet(waiting);
    }

    /** Nothing is read of them until it is known where their archive ends. */
    void hold(Collection<TopicPartition> partitions) {
        List<TopicPartition> held = List.copyOf(partitions);
        held.forEach(open::remove);
        waiting.addAll(held);
        tap.pause(held);
    }

    /** What is not confirmed is left to their next writer. */
    void release(Collection<TopicPartition> partitions) {
        partitions.forEach(waiting::remove);
        partitions.forEach(open::remove);
    }

    void setFlowing(boolean flows) {
        if (flows && !flowing) {
            tap.resume(List.copyOf(open.keySet()));
        } else if (!flows && flowing) {
            tap.pause(List.copyOf(open.keySet()));
        }
        flowing = flows;
    }

    /** Opens those of the partitions that the survey has. Returns whether it lacks one that exists. */
    boolean begin(Collection<TopicPartition> partitions, Survey survey) throws IOException {
        Map<String, TopicDescription> described = topics.existing(namesOf(partitions));
        Map<String, Survey.Topic> surveyed = survey.topicsById();
        Map<Log, Long> known = new LinkedHashMap<>();
        boolean lacking = false;
        for (TopicPartition partition : partitions) {
            TopicDescription now = described.get(partition.topic());
            if (now != null && partition.partition() < now.partitions().size()) {
                Survey.Topic topic = surveyed.get(now.topicId().toString());
                if (topic == null || partition.partition() >= topic.partitions().size()) {
                    lacking = true;
                } else {
                    known.put(
                            topic.log(partition.partition()),
                            topic.partitions().get(partition.partition()).archived());
                }
            }
        }
        for (Lane lane : Parallel.map(
                known.entrySet(), log -> new Lane(log.getKey(), archive.endOf(log.getKey(), log.getValue())))) {
            TopicPartition partition =
                    new TopicPartition(lane.log().topic(), lane.log().partition());
            waiting.remove(partition);
            open.put(partition, lane);
            uploads.begin(lane.log(), lane.next());
            tap.seek(partition, lane.next());
            if (flowing) {
                tap.resume(List.of(partition));
            }
        }
        return lacking;
    }

    private static Set<String> namesOf(Collection<TopicPartition> partitions) {
        return partitions.stream().map(TopicPartition::topic).collect(toSet());
    }

    /** Confirms what has been read of these, or closes those whose topic is gone. Returns the topics that remain. */
    Collection<TopicDescription> confirm(Collection<TopicPartition> partitions) throws IOException {
        Map<String, TopicDescription> described =
                partitions.isEmpty() ? Map.of() : topics.existing(namesOf(partitions));
        for (TopicPartition partition : List.copyOf(partitions)) {
            Lane lane = requireNonNull(open.get(partition));
            TopicDescription now = described.get(partition.topic());
            boolean isAnother =
                    now != null && !now.topicId().toString().equals(lane.log().topicId());
            if (!isAnother) {
                lane.confirm();
            }
            if (now == null || isAnother) {
                uploads.submit(lane.log(), lane.abandon());
                hold(List.of(partition));
            }
        }
        return described.values();
    }

    /**
     * Looks for losses in these partitions, each with the offset at which its read goes on. Returns the offsets that
     * they hold, as far as they are still open and have a leader.
     */
    Map<TopicPartition, Range> examine(Map<TopicPartition, Long> reading) throws IOException {
        Map<TopicPartition, Range> ranges =
                topics.rangesOf(topics.existing(namesOf(reading.keySet())).values());
        // Afterwards, so that those offsets are known to be of the same topics.
        confirm(reading.keySet());
        ranges.keySet().removeIf(partition -> !reading.containsKey(partition) || !open.containsKey(partition));
        ranges.forEach((partition, held) -> {
            Lane lane = requireNonNull(open.get(partition));
            uploads.submit(lane.log(), lane.reconcile(held, requireNonNull(reading.get(partition))));
        });
        return ranges;
    }
}
