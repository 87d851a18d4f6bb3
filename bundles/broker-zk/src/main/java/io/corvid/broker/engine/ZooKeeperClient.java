package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;
import static scala.jdk.javaapi.OptionConverters.toJava;

import io.corvid.credentials.ZooKeeperLogin;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaServer;
import kafka.zk.KafkaZkClient;
import org.apache.kafka.common.utils.Time;
import org.apache.zookeeper.ClientCnxnSocketNetty;

/** How a node reaches ZooKeeper. */
final class ZooKeeperClient {
    private static final String TLS = "zookeeper.ssl.client.enable";
    private static final Map<String, List<String>> STORES = Map.of(
            "ssl.keystore.location", List.of("ssl.keystore.type", "ssl.keystore.password"),
            "ssl.truststore.location", List.of("ssl.truststore.type", "ssl.truststore.password"));

    private ZooKeeperClient() {}

    /** With TLS on, a store that has no setting of its own is the listeners'. It also installs the login. */
    static Map<String, String> complete(Map<String, String> given) throws StartRefused {
        Map<String, String> settings = new HashMap<>(given);
        if (Boolean.parseBoolean(given.get(TLS))) {
            settings.putIfAbsent("zookeeper.clientCnxnSocket", ClientCnxnSocketNetty.class.getName());
            STORES.forEach((location, details) -> {
                if (!given.containsKey("zookeeper." + location)) {
                    Stream.concat(Stream.of(location), details.stream())
                            .filter(given::containsKey)
                            .forEach(key -> settings.put("zookeeper." + key, requireNonNull(given.get(key))));
                }
            });
        }
        try {
            ZooKeeperLogin.install(settings.remove(ZooKeeperLogin.KEY), "Client");
        } catch (IOException e) {
            throw new StartRefused(e.getMessage() + ".", e);
        }
        return settings;
    }

    static void refuseForeignCluster(KafkaConfig config, String clusterId) throws StartRefused {
        KafkaZkClient client = KafkaZkClient.createZkClient(
                "Corvid", Time.SYSTEM, config, KafkaServer.zkClientConfigFromKafkaConfig(config, false));
        try {
            String found = toJava(client.getClusterId()).orElse("none");
            if (!found.equals(clusterId)) {
                throw new StartRefused("corvid.cluster.id is " + clusterId + ", but the cluster in ZooKeeper is "
                        + found + ". Correct that setting or zookeeper.connect.");
            }
        } finally {
            client.close();
        }
    }
}
