package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;

import io.corvid.broker.engine.access.ChainAuthorizer;
import io.corvid.broker.engine.audit.EarlyRefusals;
import io.corvid.broker.engine.secret.DynamicSecrets;
import io.corvid.broker.engine.tls.WatchedTls;
import io.corvid.credentials.node.OwnRules;
import io.corvid.kafka.KafkaRuntime;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.Reconfigurable;
import org.apache.kafka.common.network.ListenerName;
import org.jspecify.annotations.Nullable;

/** Kafka's configuration, which also gives Kafka its TLS engines, its login handlers and its dynamic settings: ours. */
abstract class WatchedConfig extends KafkaConfig {
    static final String AUTHORIZER = "authorizer.class.name";
    private static final String LISTENER_PREFIX = "listener.name.";

    final Oversight oversight;
    private final DynamicSecrets dynamic;
    private volatile @Nullable ChainAuthorizer authorizer;

    WatchedConfig(KafkaConfig plain, Oversight oversight) {
        super(plain.props(), false);
        this.oversight = oversight;
        dynamic = new DynamicSecrets(this, oversight.credentials().resolver());
    }

    @Override
    public final DynamicSecrets dynamicConfig() {
        return dynamic;
    }

    static boolean namesStrangersAuthorizer(KafkaConfig config) {
        return OwnRules.isStrangersAuthorizer(config.getString(AUTHORIZER));
    }

    /** The authorizer to give Kafka. */
    final ChainAuthorizer chain(ChainAuthorizer.Others others) {
        if (others.strangers() instanceof Reconfigurable reconfigurable) {
            addReconfigurable(reconfigurable);
        }
        ChainAuthorizer made = new ChainAuthorizer(oversight.gate(), oversight.auditor(), oversight.metadata(), others);
        authorizer = made;
        return made;
    }

    /** It is there once the role has started. */
    final ChainAuthorizer authorizer() {
        return requireNonNull(authorizer);
    }

    /** What needs attention about its stores and its dynamic settings, as sentences. */
    final Set<String> warnings(KafkaRuntime kafka) {
        // Reading a listener's settings loads the classes that they name.
        Set<String> warnings = kafka.call(
                WatchedConfig.class,
                () -> oversight.credentials().tls().warnings(this, ListenerSecurity.listeners(this)));
        warnings.addAll(dynamic.warnings());
        return warnings;
    }

    @Override
    public final Map<String, Object> valuesWithPrefixOverride(String prefix) {
        Map<String, Object> settings = super.valuesWithPrefixOverride(prefix);
        // Kafka's constructor asks too, before there is any oversight.
        if (oversight == null || !prefix.startsWith(LISTENER_PREFIX)) {
            return settings;
        }
        String listener =
                prefix.substring(LISTENER_PREFIX.length(), prefix.length() - 1).toUpperCase(Locale.ROOT);
        return WatchedTls.watched(
                EarlyRefusals.wrap(settings),
                oversight.credentials().tls(),
                Release.protocol(this, ListenerName.normalised(listener)),
                (client, reason) -> oversight.usage().handshakeFailed(listener, client, reason));
    }

    @Override
    public final String loggerName() {
        return KafkaConfig.class.getName();
    }
}
