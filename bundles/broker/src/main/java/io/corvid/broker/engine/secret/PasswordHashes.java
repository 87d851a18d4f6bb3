package io.corvid.broker.engine.secret;

import io.corvid.credentials.node.OwnRules;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.image.MetadataImage;
import org.apache.kafka.image.TopicImage;

/** The topic of HTTP users, which nobody but the cluster's nodes may read. */
public final class PasswordHashes {
    private static final String TOPIC = OwnRules.USERS_TOPIC;

    private PasswordHashes() {}

    /** Kafka asks a follower for one right on the cluster, and for none on the topics. */
    public static void withhold(FetchResponse response, MetadataImage metadata) {
        TopicImage hashes = metadata.topics().getTopic(TOPIC);
        response.data().responses().stream()
                .filter(topic -> TOPIC.equals(topic.topic())
                        || (hashes != null && hashes.id().equals(topic.topicId())))
                .flatMap(topic -> topic.partitions().stream())
                .forEach(partition -> partition
                        .setErrorCode(Errors.TOPIC_AUTHORIZATION_FAILED.code())
                        .setRecords(MemoryRecords.EMPTY));
    }
}
