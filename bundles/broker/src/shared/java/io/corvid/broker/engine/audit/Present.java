package io.corvid.broker.engine.audit;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.jspecify.annotations.Nullable;

/** The cluster as it is before a change, for the change's event. What does not exist is null, or empty. */
public interface Present {
    @Nullable
    Uuid topicId(String topic);

    @Nullable
    String topicName(Uuid id);

    @Nullable
    Integer partitions(String topic);

    @Nullable
    List<Integer> replicas(String topic, int partition);

    Map<String, String> settings(ConfigResource resource);

    Map<String, Double> quotas(ClientQuotaEntity entity);

    Map<String, Short> features();
}
