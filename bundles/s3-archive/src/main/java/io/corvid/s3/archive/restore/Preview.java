package io.corvid.s3.archive.restore;

import java.util.List;

/** What a restore would do. The names are those of its JSON. */
public record Preview(List<Topic> topics, List<String> warnings) {
    /** {@code groups} counts those that have a position in it. */
    public record Topic(String topic, String restoredAs, int partitions, long records, int groups) {}

    public long records() {
        return topics.stream().mapToLong(Topic::records).sum();
    }
}
