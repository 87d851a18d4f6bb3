package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;

import io.corvid.broker.engine.access.ChainAuthorizer;
import io.corvid.broker.engine.audit.EarlyRefusals;
import io.corvid.broker.engine.secret.DynamicSecrets;
import io.corvid.broker.engine.tls.WatchedTls;
import java.util.Locale;
import java.util.Map;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.Reconfigurable;
import org.apache.kafka.common.internals.Plugin;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.metadata.authorizer.StandardAuthorizer;
import org.apache.kafka.server.authorizer.Authorizer;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Kafka's configuration, which also gives Kafka its authorizer, its TLS engines, its login handlers and its dynamic
 * settings: ours.
 */
final class OverseenConfig extends KafkaConfig {
    private static final String AUTHORIZER = "authorizer.class.name";
    private static final String LISTENER_PREFIX = "listener.name.";

    private final Oversight oversight;
    private final DynamicSecrets dynamic;
    private volatile @Nullable ChainAuthorizer authorizer;

    OverseenConfig(KafkaConfig plain, Oversight oversight) {
        super(plain.props(), false);
        this.oversight = oversight;
        dynamic = new DynamicSecrets(this, oversight.credentials().resolver());
    }

    @Override
    public DynamicSecrets dynamicConfig() {
        return dynamic;
    }

    /** The feature {@code acl} takes the place of Kafka's own. */
    static boolean namesStrangersAuthorizer(KafkaConfig config) {
        String name = config.getString(AUTHORIZER);
        return !name.isEmpty() && !name.equals(StandardAuthorizer.class.getName());
    }

    @Override
    public Option<Plugin<Authorizer>> createNewAuthorizer(Metrics metrics, String role) {
        Plugin<Authorizer> strangers = namesStrangersAuthorizer(this)
                ? super.createNewAuthorizer(metrics, role).get()
                : null;
        if (strangers != null && strangers.get() instanceof Reconfigurable reconfigurable) {
            addReconfigurable(reconfigurable);
        }
        ChainAuthorizer made =
                new ChainAuthorizer(oversight.gate(), oversight.auditor(), oversight.metadata(), strangers);
        authorizer = made;
        return Option.apply(Plugin.wrapInstance(made, metrics, AUTHORIZER));
    }

    /** It is there once the role has started. */
    ChainAuthorizer authorizer() {
        return requireNonNull(authorizer);
    }

    @Override
    public Map<String, Object> valuesWithPrefixOverride(String prefix) {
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
                effectiveListenerSecurityProtocolMap().get(ListenerName.normalised(listener)),
                (client, reason) -> oversight.usage().handshakeFailed(listener, client, reason));
    }

    /** This is how the plugins of tiered storage get their settings. */
    @Override
    public Map<String, Object> originalsWithPrefix(String prefix) {
        Map<String, Object> settings = super.originalsWithPrefix(prefix);
        return oversight == null ? settings : oversight.tiering().forPlugin(this, prefix, settings);
    }

    @Override
    public String loggerName() {
        return KafkaConfig.class.getName();
    }
}
