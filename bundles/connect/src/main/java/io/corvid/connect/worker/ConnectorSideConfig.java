package io.corvid.connect.worker;

import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.runtime.WorkerConfig;
import org.apache.kafka.connect.runtime.distributed.DistributedConfig;

/** The worker's configuration as the makers of connectors' clients see it: they copy whatever credentials it has. */
final class ConnectorSideConfig extends WorkerConfig {
    private final DistributedConfig worker;

    ConnectorSideConfig(Map<String, String> shared, DistributedConfig worker) {
        super(definition(worker), shared);
        this.worker = worker;
    }

    /** With what a connector's own topic of offsets is made from. */
    private static ConfigDef definition(DistributedConfig worker) {
        ConfigDef definition = baseConfigDef();
        Map.of(
                        DistributedConfig.OFFSET_STORAGE_TOPIC_CONFIG, ConfigDef.Type.STRING,
                        DistributedConfig.OFFSET_STORAGE_PARTITIONS_CONFIG, ConfigDef.Type.INT,
                        DistributedConfig.OFFSET_STORAGE_REPLICATION_FACTOR_CONFIG, ConfigDef.Type.SHORT)
                .forEach((key, type) ->
                        definition.define(key, type, worker.values().get(key), ConfigDef.Importance.LOW, ""));
        return definition;
    }

    @Override
    public String kafkaClusterId() {
        return worker.kafkaClusterId();
    }

    @Override
    public String groupId() {
        return worker.groupId();
    }

    @Override
    public Integer rebalanceTimeout() {
        return worker.rebalanceTimeout();
    }

    @Override
    public boolean exactlyOnceSourceEnabled() {
        return worker.exactlyOnceSourceEnabled();
    }

    @Override
    public String offsetsTopic() {
        return worker.offsetsTopic();
    }

    @Override
    public boolean connectorOffsetsTopicsPermitted() {
        return worker.connectorOffsetsTopicsPermitted();
    }
}
