package io.corvid.broker.engine;

import io.corvid.api.node.Node.FirstStart;
import java.util.HashMap;
import java.util.Map;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.raft.QuorumConfig;

/** Turns the node's settings into Kafka's configuration. It adds only what Kafka would otherwise refuse or lack. */
final class EngineSettings {
    private static final String BOOTSTRAP_SERVERS = QuorumConfig.QUORUM_BOOTSTRAP_SERVERS_CONFIG;

    private EngineSettings() {}

    static KafkaConfig parse(Map<String, String> given, FirstStart firstStart) throws StartRefused {
        if (given.containsKey("zookeeper.connect") && !given.containsKey("process.roles")) {
            throw new StartRefused("This configuration is for ZooKeeper mode, which Kafka 4 does not have. "
                    + "Migrate the cluster to KRaft first.");
        }
        Map<String, String> settings = new HashMap<>(given);
        boolean isController = given.getOrDefault("process.roles", "").contains("controller");
        boolean hasStaticVoters =
                !given.getOrDefault(QuorumConfig.QUORUM_VOTERS_CONFIG, "").isEmpty();
        if (isController && !hasStaticVoters) {
            if (firstStart == FirstStart.JOIN) {
                settings.putIfAbsent(QuorumConfig.QUORUM_AUTO_JOIN_ENABLE_CONFIG, "true");
            } else if (!given.containsKey(BOOTSTRAP_SERVERS)) {
                // Kafka insists on this setting. A controller that is told of no other looks to itself.
                settings.put(BOOTSTRAP_SERVERS, "localhost:1");
                settings.put(BOOTSTRAP_SERVERS, Quorum.ownAddress(validated(settings)));
            }
        }
        return validated(settings);
    }

    private static KafkaConfig validated(Map<String, String> settings) throws StartRefused {
        try {
            return new KafkaConfig(settings, false);
        } catch (KafkaException | IllegalArgumentException e) {
            String reason = String.valueOf(e.getMessage()).replaceAll("^requirement failed: |\\.$", "");
            throw new StartRefused("Kafka refuses the configuration: " + reason + ".", e);
        }
    }
}
