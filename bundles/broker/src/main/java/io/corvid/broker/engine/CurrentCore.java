package io.corvid.broker.engine;

import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.broker.engine.policy.PolicyServices;
import io.corvid.broker.net.NativeTls;
import io.corvid.broker.net.Transport;
import java.util.Map;
import kafka.server.KafkaConfig;

/** The core on Kafka's present release, with Netty's listeners, record policies and tiered storage. */
public record CurrentCore(NetworkOptions network, PolicyServices policies, Tiering tiering) implements Core {
    /** Netty's native libraries take a few tenths of a second. */
    @Override
    public void preload(Map<String, String> settings) {
        if (network.netty() && network.nativeCode()) {
            Transport.best(true);
            if (settings.keySet().stream().anyMatch(key -> key.contains("ssl.keystore."))) {
                NativeTls.isAvailable();
            }
        }
    }

    @Override
    public Map<String, String> complete(Map<String, String> given) throws StartRefused {
        if (given.containsKey("zookeeper.connect") && !given.containsKey("process.roles")) {
            throw new StartRefused("This configuration is for ZooKeeper mode, which Kafka 4 does not have. Set "
                    + "corvid.features=broker-zk, or migrate the cluster to KRaft first.");
        }
        return tiering.complete(given);
    }

    @Override
    public void check(KafkaConfig config) throws StartRefused {
        tiering.check(config);
    }

    @Override
    public Running assemble(KafkaConfig config, Surroundings around, Credentials credentials, OwnConnections own) {
        return new Servers(config, this, around, credentials, own);
    }
}
