package io.corvid.broker.engine.audit;

import java.util.Map;
import java.util.function.BiFunction;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Message;
import org.apache.kafka.common.requests.AbstractRequest;

/**
 * What the other core's release of Kafka has beyond this one's: nothing here. That core has a class of this name too.
 */
final class Novelties {
    static final Map<ApiKeys, BiFunction<AbstractRequest, Catalogue.Scene, Reading>> CHANGING = Map.of();

    private Novelties() {}

    /** Here a Produce and a commit always have their topics' names. */
    static Uuid topicId(Message topic) {
        return Uuid.ZERO_UUID;
    }
}
