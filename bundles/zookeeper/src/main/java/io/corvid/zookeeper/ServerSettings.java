package io.corvid.zookeeper;

import io.corvid.credentials.ZooKeeperLogin;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.zookeeper.server.NettyServerCnxnFactory;
import org.apache.zookeeper.server.auth.SASLAuthenticationProvider;

/** Turns a node's settings into ZooKeeper's. Its own keys mean what they mean there, and the profiles add to them. */
final class ServerSettings {
    static final String ID = "myid";

    /** What a node has for Kafka's sake, or that is turned into ZooKeeper's keys here. */
    private static final Pattern FOREIGN =
            Pattern.compile("(listener|inter\\.broker|log\\.dir|sasl\\.kerberos|ansible\\."
                    + "|ssl\\.(keystore|truststore|key\\.|client\\.auth)|zookeeper\\.sasl\\.jaas|myid).*");

    private static final Map<String, String> DEFAULTS = Map.of(
            "tickTime", "2000",
            "initLimit", "10",
            "syncLimit", "5",
            "autopurge.purgeInterval", "24",
            // The archive has no Jetty for it.
            "admin.enableServer", "false");

    private static final Map<String, String> WITH_LOGIN = Map.of(
            "authProvider.sasl", SASLAuthenticationProvider.class.getName(),
            "enforce.auth.enabled", "true",
            "enforce.auth.schemes", "sasl",
            // So that all brokers, each with a principal of its own host, own the same nodes.
            "kerberos.removeHostFromPrincipal", "true",
            "kerberos.removeRealmFromPrincipal", "true",
            "quorum.auth.enableSasl", "true",
            "quorum.auth.learnerRequireSasl", "true",
            "quorum.auth.serverRequireSasl", "true",
            "quorum.auth.kerberos.servicePrincipal", "zookeeper/_HOST");

    private ServerSettings() {}

    /** Throws an {@link IllegalArgumentException} for a store that would go unused, and so leave the ports open. */
    static Properties of(Map<String, String> given, Path data) {
        given.keySet().stream()
                .filter(key ->
                        key.matches("ssl\\.(keystore\\.key|truststore\\.certificates)|listener\\.name\\..*store\\..*"))
                .findAny()
                .ifPresent(key -> {
                    throw new IllegalArgumentException(
                            "it cannot use " + key + ". Set ssl.keystore.location and ssl.truststore.location");
                });
        Properties settings = new Properties();
        settings.putAll(DEFAULTS);
        settings.put("dataDir", data.resolve("zookeeper").toString());
        // The profile kerberos sets the second, also where the login is in a JAAS file.
        if (given.containsKey(ZooKeeperLogin.KEY) || given.containsKey("sasl.kerberos.service.name")) {
            settings.putAll(WITH_LOGIN);
        }
        if (!given.containsKey("clientPort") && !given.containsKey("secureClientPort")) {
            settings.putAll(Map.of("clientPort", "2181", "clientPortAddress", "127.0.0.1"));
        }
        given.forEach((key, value) -> {
            if (!FOREIGN.matcher(key).matches()) {
                settings.put(key, value);
            }
        });
        if (given.containsKey("ssl.keystore.location")) {
            secure(given, settings);
        }
        return settings;
    }

    /** The clients' port gets TLS, unless the settings name a second one for that. */
    private static void secure(Map<String, String> given, Properties settings) {
        if (!settings.containsKey("secureClientPort")) {
            settings.put("secureClientPort", settings.remove("clientPort"));
            Optional.ofNullable(settings.remove("clientPortAddress"))
                    .ifPresent(address -> settings.put("secureClientPortAddress", address));
        }
        settings.putIfAbsent("serverCnxnFactory", NettyServerCnxnFactory.class.getName());
        settings.putIfAbsent("sslQuorum", "true");
        settings.putIfAbsent("sslQuorumReloadCertFiles", "true");
        settings.putIfAbsent("client.certReload", "true");
        settings.putIfAbsent("ssl.clientAuth", "required".equals(given.get("ssl.client.auth")) ? "need" : "none");
        given.forEach((key, value) -> {
            if (key.matches("ssl\\.(key|trust)store\\.(location|type|password)")) {
                String end = key.substring("ssl.".length()).replace("store", "Store");
                settings.putIfAbsent("ssl." + end, value);
                settings.putIfAbsent("ssl.quorum." + end, value);
            }
        });
    }
}
