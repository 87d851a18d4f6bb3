package io.corvid.connect.runtime;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.connect.connector.policy.ConnectorClientConfigOverridePolicy;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.json.JsonConverterConfig;
import org.apache.kafka.connect.runtime.Worker;
import org.apache.kafka.connect.runtime.WorkerConfig;
import org.apache.kafka.connect.runtime.WorkerConfigTransformer;
import org.apache.kafka.connect.runtime.distributed.DistributedConfig;
import org.apache.kafka.connect.runtime.isolation.Plugins;
import org.apache.kafka.connect.storage.ConfigBackingStore;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.storage.KafkaConfigBackingStore;
import org.apache.kafka.connect.storage.KafkaOffsetBackingStore;
import org.apache.kafka.connect.storage.KafkaStatusBackingStore;
import org.apache.kafka.connect.storage.StatusBackingStore;
import org.apache.kafka.connect.util.ConnectUtils;
import org.apache.kafka.connect.util.SharedTopicAdmin;

/** A distributed worker and its three stores, put together as Kafka's own launchers do. Nothing has started yet. */
public record WorkerParts(
        DistributedConfig config,
        Worker worker,
        StatusBackingStore statuses,
        ConfigBackingStore configs,
        ConnectorClientConfigOverridePolicy overrides,
        SharedTopicAdmin admin) {

    /** Asks the cluster for its id, and so may block and fail. */
    public static WorkerParts assemble(
            DistributedConfig config, String workerId, Plugins plugins, ConnectorClientConfigOverridePolicy overrides) {
        return assemble(config, config, workerId, plugins, overrides);
    }

    /** Connectors' clients are made from {@code forConnectors}, and so need not have the stores' credentials. */
    public static WorkerParts assemble(
            DistributedConfig config,
            WorkerConfig forConnectors,
            String workerId,
            Plugins plugins,
            ConnectorClientConfigOverridePolicy overrides) {
        String clientId = ConnectUtils.clientIdBase(config);
        Map<String, Object> adminSettings = new HashMap<>(config.originals());
        ConnectUtils.addMetricsContextProperties(adminSettings, config, config.kafkaClusterId());
        adminSettings.put(CommonClientConfigs.CLIENT_ID_CONFIG, clientId + "shared-admin");
        SharedTopicAdmin admin = new SharedTopicAdmin(adminSettings);

        Converter keys = plugins.newInternalConverter(
                true, JsonConverter.class.getName(), Map.of(JsonConverterConfig.SCHEMAS_ENABLE_CONFIG, "false"));
        KafkaOffsetBackingStore offsets = new KafkaOffsetBackingStore(admin, () -> clientId, keys);
        offsets.configure(config);
        Worker worker = new Worker(workerId, Time.SYSTEM, plugins, forConnectors, offsets, overrides);

        Converter values = worker.getInternalValueConverter();
        StatusBackingStore statuses = new KafkaStatusBackingStore(Time.SYSTEM, values, admin, clientId);
        statuses.configure(config);
        ConfigBackingStore configs =
                new KafkaConfigBackingStore(values, config, worker.configTransformer(), admin, clientId);
        return new WorkerParts(config, worker, statuses, configs, overrides, admin);
    }

    /** Another store on the same topic, whose settings are resolved by this transformer. */
    public ConfigBackingStore configsThrough(WorkerConfigTransformer transformer) {
        return new KafkaConfigBackingStore(
                worker.getInternalValueConverter(), config, transformer, admin, ConnectUtils.clientIdBase(config));
    }

    public WorkerParts withConfigs(ConfigBackingStore store) {
        return new WorkerParts(config, worker, statuses, store, overrides, admin);
    }
}
