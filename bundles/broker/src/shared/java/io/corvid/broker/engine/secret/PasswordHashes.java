package io.corvid.broker.engine.secret;

import io.corvid.broker.engine.Release;
import io.corvid.credentials.node.OwnRules;
import java.util.function.Function;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.FetchResponse;
import org.jspecify.annotations.Nullable;

/** The topic of HTTP users, which nobody but the cluster's nodes may read. */
public final class PasswordHashes {
    private static final String TOPIC = OwnRules.USERS_TOPIC;

    private PasswordHashes() {}

    /** Kafka asks a follower for one right on the cluster, and for none on the topics. */
    public static void withhold(FetchResponse response, Function<String, @Nullable Uuid> topicIds) {
        Uuid hashes = topicIds.apply(TOPIC);
        response.data().responses().stream()
                .filter(topic -> TOPIC.equals(topic.topic()) || topic.topicId().equals(hashes))
                .flatMap(topic -> topic.partitions().stream())
                .forEach(partition -> partition
                        .setErrorCode(Errors.TOPIC_AUTHORIZATION_FAILED.code())
                        .setRecords(Release.NO_RECORDS));
    }
}
