package io.corvid.s3.archive.format;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.ObjectReader;
import io.corvid.transfer.guard.AclEntry;
import io.corvid.transfer.journal.Shelf;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that an archive keeps beside records, as it stood at a time. The names are those of its JSON, and times are in
 * milliseconds since 1970.
 *
 * @param id tells the archive from another of its name
 * @param topics also those that are gone, the oldest first
 * @param omissions what could not be read of the cluster, as sentences
 */
public record Survey(
        String id,
        String cluster,
        String pattern,
        long time,
        List<Topic> topics,
        List<AclEntry> acls,
        @JsonSetter(nulls = Nulls.SET) @Nullable Registry registry,
        List<String> omissions) {
    private static final ObjectReader WITH_NO_NULLS = Shelf.JSON
            .copy()
            .setDefaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .readerFor(Survey.class);

    /** Whether a topic is still being archived. */
    public enum State {
        FOLLOWED,
        /** The pattern no longer has it. */
        LEFT,
        DELETED
    }

    /**
     * One history of a topic.
     *
     * @param groups each one's positions, by partition
     * @param lastAcls for one that is deleted, those that applied to it
     */
    public record Topic(
            String name,
            String id,
            long firstSeen,
            State state,
            int replicas,
            Map<String, String> settings,
            @JsonSetter(nulls = Nulls.SET) @Nullable String policies,
            List<Partition> partitions,
            Map<String, Map<Integer, Position>> groups,
            List<AclEntry> lastAcls) {
        public Log log(int partition) {
            return new Log(name, id, partition);
        }

        public Topic in(State next, List<AclEntry> acls) {
            return new Topic(name, id, firstSeen, next, replicas, settings, policies, partitions, groups, acls);
        }
    }

    /**
     * A partition's offsets.
     *
     * @param begin where the archive of it begins
     * @param archived up to where that was known to be in the bucket
     * @param end where the partition ended
     */
    public record Partition(long begin, long archived, long end) {}

    /** A group's committed offset. */
    public record Position(long offset, String metadata) {}

    /** The topic of the cluster's schemas, which is archived as any other. */
    public record Registry(String topic, String id, long archived) {
        public Log log() {
            return new Log(topic, id, 0);
        }
    }

    /** Nothing if it is no survey, lacks a part that every survey has, or has a topic twice. */
    static Optional<Survey> parse(byte[] json) {
        try {
            return Optional.ofNullable(WITH_NO_NULLS.<Survey>readValue(json)).filter(Survey::hasEachTopicOnce);
        } catch (IOException malformed) {
            return Optional.empty();
        }
    }

    private boolean hasEachTopicOnce() {
        return topics.stream().map(Topic::id).distinct().count() == topics.size();
    }

    public Survey with(@Nullable Registry schemas) {
        return new Survey(id, cluster, pattern, time, topics, acls, schemas, omissions);
    }

    public Map<String, Topic> topicsById() {
        return topics.stream().collect(toMap(Topic::id, topic -> topic));
    }
}
