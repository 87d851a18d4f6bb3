package io.corvid.broker.engine.audit;

import static java.util.stream.Collectors.toMap;
import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.OptionConverters.toJava;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import kafka.server.KafkaServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.quota.ClientQuotaFilter;
import org.apache.kafka.common.quota.ClientQuotaFilterComponent;
import org.apache.kafka.server.config.ConfigType;
import org.apache.kafka.server.config.ZooKeeperInternals;
import org.jspecify.annotations.Nullable;

/** The present of a cluster in ZooKeeper mode. Settings are read from ZooKeeper, on the request's thread. */
public record ZooKeeperPresent(Supplier<KafkaServer> server) implements Present {
    @Override
    public @Nullable Uuid topicId(String topic) {
        Uuid id = server.get().metadataCache().getTopicId(topic);
        return id.equals(Uuid.ZERO_UUID) ? null : id;
    }

    @Override
    public @Nullable String topicName(Uuid id) {
        return toJava(server.get().metadataCache().getTopicName(id)).orElse(null);
    }

    @Override
    public @Nullable Integer partitions(String topic) {
        return (Integer)
                toJava(server.get().metadataCache().numPartitions(topic)).orElse(null);
    }

    @Override
    public @Nullable List<Integer> replicas(String topic, int partition) {
        return toJava(server.get().metadataCache().getPartitionInfo(topic, partition))
                .map(known -> List.copyOf(known.replicas()))
                .orElse(null);
    }

    @Override
    public Map<String, String> settings(ConfigResource resource) {
        if (resource.type() == ConfigResource.Type.TOPIC && Topic.isValid(resource.name())) {
            return stored(ConfigType.TOPIC, resource.name());
        }
        return resource.type() == ConfigResource.Type.BROKER && resource.name().matches("\\d*")
                ? stored(ConfigType.BROKER, resource.isDefault() ? ZooKeeperInternals.DEFAULT_STRING : resource.name())
                : Map.of();
    }

    @Override
    public Map<String, Double> quotas(ClientQuotaEntity entity) {
        ClientQuotaFilter only = ClientQuotaFilter.containsOnly(entity.entries().entrySet().stream()
                .map(part -> part.getValue() == null
                        ? ClientQuotaFilterComponent.ofDefaultEntity(part.getKey())
                        : ClientQuotaFilterComponent.ofEntity(part.getKey(), part.getValue()))
                .toList());
        Map<String, Double> quotas = new HashMap<>();
        try {
            asJava(server.get().adminManager().describeClientQuotas(only))
                    .values()
                    .forEach(found -> asJava(found).forEach((key, value) -> quotas.put(key, (Double) value)));
        } catch (ApiException noSuchKind) {
            return Map.of(); // Kafka refuses the change too.
        }
        return quotas;
    }

    @Override
    public Map<String, Short> features() {
        return server.get().metadataCache().features().finalizedFeatures();
    }

    private Map<String, String> stored(String type, String name) {
        Properties settings = server.get().zkClient().getEntityConfigs(type, name);
        return settings.stringPropertyNames().stream().collect(toMap(key -> key, settings::getProperty));
    }
}
