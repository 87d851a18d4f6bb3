package io.corvid.broker.engine.audit;

import io.corvid.broker.engine.Release;
import io.corvid.broker.engine.cluster.MetadataFeed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.image.TopicImage;
import org.apache.kafka.metadata.Replicas;
import org.apache.kafka.server.common.MetadataVersion;
import org.jspecify.annotations.Nullable;

/** The present of a KRaft cluster. */
public record PresentImage(MetadataFeed feed) implements Present {
    private Optional<TopicImage> topic(String name) {
        return Optional.ofNullable(feed.image().topics().getTopic(name));
    }

    @Override
    public @Nullable Uuid topicId(String topic) {
        return topic(topic).map(TopicImage::id).orElse(null);
    }

    @Override
    public @Nullable String topicName(Uuid id) {
        TopicImage topic = feed.image().topics().getTopic(id);
        return topic == null ? null : topic.name();
    }

    @Override
    public @Nullable Integer partitions(String topic) {
        return topic(topic).map(known -> known.partitions().size()).orElse(null);
    }

    @Override
    public @Nullable List<Integer> replicas(String topic, int partition) {
        return topic(topic)
                .map(known -> known.partitions().get(partition))
                .map(known -> Replicas.toList(known.replicas))
                .orElse(null);
    }

    @Override
    public Map<String, String> settings(ConfigResource resource) {
        return feed.image().configs().configMapForResource(resource);
    }

    @Override
    public Map<String, Double> quotas(ClientQuotaEntity entity) {
        return Optional.ofNullable(feed.image().clientQuotas().entities().get(entity))
                .map(Release::quotas)
                .orElse(Map.of());
    }

    @Override
    public Map<String, Short> features() {
        Map<String, Short> levels = new HashMap<>(feed.image().features().finalizedVersions());
        Release.metadataVersion(feed.image())
                .ifPresent(version -> levels.put(MetadataVersion.FEATURE_NAME, version.featureLevel()));
        return levels;
    }
}
