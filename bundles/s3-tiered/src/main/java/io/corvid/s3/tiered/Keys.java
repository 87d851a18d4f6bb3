package io.corvid.s3.tiered;

import java.util.Locale;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;

/** The objects' names: {@code tiered/TOPIC/TOPIC_ID/PARTITION/FIRST_OFFSET-SEGMENT_ID.segment}. */
final class Keys {
    static final String ROOT = "tiered/";

    private Keys() {}

    static String folderOf(TopicIdPartition partition) {
        return ROOT + partition.topic() + "/" + partition.topicId() + "/";
    }

    static Uuid topicIdIn(String folder) {
        return Uuid.fromString(folder.split("/", -1)[2]);
    }

    static String of(RemoteLogSegmentMetadata segment) {
        return String.format(
                Locale.ROOT,
                "%s%d/%020d-%s.segment",
                folderOf(segment.topicIdPartition()),
                segment.topicIdPartition().partition(),
                segment.startOffset(),
                segment.remoteLogSegmentId().id());
    }
}
