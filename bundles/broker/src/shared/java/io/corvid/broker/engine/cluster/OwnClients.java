package io.corvid.broker.engine.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.corvid.broker.engine.Release;
import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.broker.engine.tls.WatchedTls;
import io.corvid.credentials.Jaas;
import io.corvid.credentials.node.ClientSettings;
import io.corvid.kafka.KafkaRuntime;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import javax.security.auth.login.AppConfigurationEntry;
import kafka.server.KafkaConfig;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/** Makes Kafka clients that act as this node. */
public final class OwnClients {

    private final KafkaRuntime kafka;
    private final OwnConnections connections;
    private final ClientSettings configured;

    /** Of {@code settings}, those under {@code corvid.client.} count. */
    public OwnClients(KafkaRuntime kafka, OwnConnections connections, Map<String, ?> settings) {
        this.kafka = kafka;
        this.connections = connections;
        configured = new ClientSettings(settings);
    }

    public <T> T asNode(Supplier<T> action) {
        return connections.claim(() -> kafka.call(OwnClients.class, action));
    }

    boolean areConfigured() {
        return !configured.servers().isBlank();
    }

    /** For a node with no broker. */
    Map<String, Object> configured() throws IOException {
        return configured.copy();
    }

    /** What the engine itself uses between brokers. */
    public static Map<String, Object> interBroker(
            KafkaConfig config, Map<String, Object> listenerSettings, String address) {
        return like(
                config.interBrokerListenerName(),
                config.interBrokerSecurityProtocol(),
                config.saslMechanismInterBrokerProtocol(),
                listenerSettings,
                address);
    }

    /** What the engine itself uses between controllers. */
    static Map<String, Object> asController(KafkaConfig config, String address) {
        ListenerName listener = controllerListener(config);
        return like(
                listener,
                controllerProtocol(config),
                config.saslMechanismControllerProtocol(),
                config.valuesWithPrefixOverride(listener.configPrefix()),
                address);
    }

    static SecurityProtocol controllerProtocol(KafkaConfig config) {
        return requireNonNull(Release.protocol(config, controllerListener(config)));
    }

    private static ListenerName controllerListener(KafkaConfig config) {
        return ListenerName.normalised(Release.controllerListenerNames(config).get(0));
    }

    private static Map<String, Object> like(
            ListenerName listener,
            SecurityProtocol protocol,
            String mechanism,
            Map<String, Object> listenerSettings,
            String address) {
        Map<String, Object> settings = new HashMap<>();
        for (String key : AdminClientConfig.configNames()) {
            Object value = listenerSettings.getOrDefault(
                    ListenerName.saslMechanismPrefix(mechanism) + key, listenerSettings.get(key));
            if (value != null && (key.startsWith("ssl.") || key.startsWith("sasl."))) {
                settings.put(key, value);
            }
        }
        WatchedTls.share(listenerSettings, settings);
        settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, address);
        settings.put(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, protocol.name);
        if (protocol == SecurityProtocol.SASL_PLAINTEXT || protocol == SecurityProtocol.SASL_SSL) {
            JaasContext login = JaasContext.loadServerContext(listener, mechanism, listenerSettings);
            settings.put(SaslConfigs.SASL_MECHANISM, mechanism);
            settings.put(
                    SaslConfigs.SASL_JAAS_CONFIG,
                    new Password(text(login.configurationEntries().get(0))));
        }
        return settings;
    }

    /** The entry may come from a JAAS file's section for servers, which a client would not look at. */
    private static String text(AppConfigurationEntry entry) {
        return entry.getOptions().entrySet().stream()
                .map(option -> Jaas.quote(option.getKey()) + "="
                        + Jaas.quote(option.getValue().toString()))
                .collect(joining(" ", entry.getLoginModuleName() + " required ", ";"));
    }
}
