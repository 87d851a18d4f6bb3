package io.corvid.broker.engine;

import io.corvid.api.node.Node.FirstStart;
import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.kafka.KafkaRuntime;
import java.util.Map;
import kafka.server.KafkaConfig;

/**
 * The core on Kafka 3.9: a broker in ZooKeeper mode, or a KRaft node during a migration.
 *
 * @param own Corvid's settings of a core
 * @param clients the newer Kafka, whose clients the node's other bundles use
 */
public record OldCore(Map<String, ?> own, FirstStart firstStart, KafkaRuntime clients) implements Core {
    @Override
    public void preload(Map<String, String> settings) {
        // It has no native code to load ahead.
    }

    @Override
    public Map<String, String> complete(Map<String, String> given) throws StartRefused {
        refuseIf("netty".equals(own.get("corvid.network")), "serve its listeners with Netty. Remove corvid.network");
        refuseIf(
                "true".equals(own.get("corvid.tiered.storage")),
                "take tiered storage from a bundle. Remove corvid.tiered.storage");
        refuseIf(
                !given.getOrDefault("control.plane.listener.name", "").isEmpty(),
                "audit a listener of the control plane, which KRaft lacks too. Remove control.plane.listener.name");
        refuseIf(
                given.getOrDefault("sasl.mechanism.inter.broker.protocol", "").equalsIgnoreCase("OAUTHBEARER"),
                "log its own services in with OAUTHBEARER. Choose another sasl.mechanism.inter.broker.protocol");
        refuseIf(
                firstStart == FirstStart.JOIN
                        && given.getOrDefault("process.roles", "").contains("controller")
                        && !given.containsKey("controller.quorum.voters"),
                "add a controller to a dynamic quorum. Do that after the migration");
        return ZooKeeperClient.complete(given);
    }

    private static void refuseIf(boolean asked, String inability) throws StartRefused {
        if (asked) {
            throw new StartRefused("The feature broker-zk cannot " + inability + ".");
        }
    }

    @Override
    public void check(KafkaConfig config) throws StartRefused {
        if (Quorum.usesZooKeeper(config) && own.containsKey("corvid.cluster.id")) {
            ZooKeeperClient.refuseForeignCluster(config, String.valueOf(own.get("corvid.cluster.id")));
        }
    }

    @Override
    public Running assemble(
            KafkaConfig config, Surroundings around, Credentials credentials, OwnConnections connections) {
        Assembly parts = new Assembly(config, around, credentials, connections, clients);
        return Quorum.usesZooKeeper(config) ? new ZooKeeperServers(parts) : new MigrationServers(parts);
    }

    /** Leaves out the settings, which may be secret. */
    @Override
    public String toString() {
        return "OldCore";
    }
}
