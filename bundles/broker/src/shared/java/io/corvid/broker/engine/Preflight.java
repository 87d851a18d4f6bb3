package io.corvid.broker.engine;

import io.corvid.broker.engine.tls.NodeTls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.apache.kafka.common.security.token.delegation.internals.DelegationTokenCache;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.security.CredentialProvider;

/** Finds the mistakes that Kafka would meet only after it had begun to write to its storage. */
final class Preflight {
    private Preflight() {}

    static void check(KafkaConfig config, NodeTls tls) throws StartRefused {
        if (WatchedConfig.namesStrangersAuthorizer(config)) {
            checkClass(WatchedConfig.AUTHORIZER, config.getString(WatchedConfig.AUTHORIZER));
        }

        for (String reporter : config.getList("metric.reporters")) {
            checkClass("metric.reporters", reporter);
        }
        new ListenerSecurity(tls).check(config);
        for (Endpoint listener : Release.listeners(config)) {
            checkPort(listener);
            if (listener.securityProtocol() != SecurityProtocol.PLAINTEXT) {
                checkSecurity(config, listener);
            }
        }
    }

    private static void checkClass(String key, String name) throws StartRefused {
        try {
            if (!name.isEmpty()) {
                Utils.loadClass(name, Object.class);
            }
        } catch (ClassNotFoundException | LinkageError e) {
            throw new StartRefused(
                    key + " names " + name + ", which cannot be loaded (" + e
                            + "). Put its jar, and those that it needs, in libs/.",
                    e);
        }
    }

    private static void checkPort(Endpoint listener) throws StartRefused {
        InetSocketAddress address = Quorum.bindAddress(listener);
        try (ServerSocketChannel socket = ServerSocketChannel.open()) {
            socket.socket().bind(address);
        } catch (IOException e) {
            throw new StartRefused(
                    "The listener " + Release.name(listener) + " cannot use "
                            + Utils.formatAddress(address.getHostString(), address.getPort()) + ": " + e.getMessage()
                            + ". Stop what holds the port, or change it in the setting 'listeners'.",
                    e);
        }
    }

    /** Sets the listener's TLS and SASL up as Kafka will, and takes them down again. */
    private static void checkSecurity(KafkaConfig config, Endpoint listener) throws StartRefused {
        ListenerName name = ListenerName.normalised(Release.name(listener));

        KdcProbe.check(config, name);
        DelegationTokenCache tokens = new DelegationTokenCache(ScramMechanism.mechanismNames());
        try {
            Release.serverChannels(
                            config,
                            listener,
                            new CredentialProvider(ScramMechanism.mechanismNames(), tokens).credentialCache,
                            tokens)
                    .close();
        } catch (RuntimeException e) {
            throw new StartRefused(
                    "The listener " + name.value() + " cannot be secured: " + StartRefused.reason(e)
                            + ". Check its ssl.* and sasl.* settings.",
                    e);
        }
    }
}
