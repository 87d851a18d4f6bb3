package org.apache.kafka.connect.mirror;

import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;

/** Opens what MirrorMaker makes of a flow's settings, which Kafka keeps to this package. */
public final class StockFlow {
    private static final String ROLE = "corvid";

    private final MirrorSourceConfig config;
    private final MirrorSourceConnector filters;
    private final GroupFilter groups;

    /** Takes the settings of one of the flow's connectors. */
    public StockFlow(Map<String, String> connector) {
        config = new MirrorSourceConfig(connector);
        groups = new MirrorCheckpointConfig(connector).groupFilter();
        filters = new MirrorSourceConnector(
                new SourceAndTarget(config.sourceClusterAlias(), config.targetClusterAlias()),
                config.replicationPolicy(),
                config.topicFilter(),
                config.configPropertyFilter(),
                config.heartbeatsReplicationEnabled());
    }

    /** The keys of a file that reach the connectors with no prefix. */
    public static Set<String> connectorKeys(MirrorMakerConfig file) {
        return new HashSet<>(file.allConfigNames());
    }

    /** The keys that say how to reach a cluster. */
    public static Set<String> connectionKeys() {
        return MirrorClientConfig.CLIENT_CONFIG_DEF.names();
    }

    public ReplicationPolicy naming() {
        return config.replicationPolicy();
    }

    public boolean mirrorsTopic(String topic) {
        return filters.shouldReplicateTopic(topic);
    }

    public boolean mirrorsGroup(String group) {
        return groups.shouldReplicateGroup(group);
    }

    /** The settings of a source's topic that its mirror should have. */
    public Config mirroredSettings(Config source) {
        return filters.targetConfig(source, false);
    }

    public boolean mirrorsSetting(String key) {
        return filters.shouldReplicateTopicConfigurationProperty(key);
    }

    /** Negative if switched off. */
    public Duration settingsInterval() {
        return config.syncTopicConfigsInterval();
    }

    /** Negative if switched off. */
    public Duration aclsInterval() {
        return config.syncTopicAclsInterval();
    }

    public Admin sourceAdmin() {
        return config.forwardingAdmin(config.sourceAdminConfig(ROLE + "-source-admin"));
    }

    public Admin targetAdmin() {
        return config.forwardingAdmin(config.targetAdminConfig(ROLE + "-target-admin"));
    }

    public Map<String, Object> sourceClient() {
        return config.sourceAdminConfig(ROLE);
    }

    public Map<String, Object> targetClient() {
        return config.targetAdminConfig(ROLE);
    }
}
