package io.corvid.broker.engine;

import io.corvid.broker.engine.access.ChainAuthorizer;
import java.util.Map;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.internals.Plugin;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.server.authorizer.Authorizer;
import scala.Option;

/** Also gives Kafka its authorizer, and the plugins of tiered storage their settings. */
final class OverseenConfig extends WatchedConfig {
    private final Tiering tiering;

    OverseenConfig(KafkaConfig plain, Oversight oversight, Tiering tiering) {
        super(plain, oversight);
        this.tiering = tiering;
    }

    @Override
    public Option<Plugin<Authorizer>> createNewAuthorizer(Metrics metrics, String role) {
        Plugin<Authorizer> strangers = namesStrangersAuthorizer(this)
                ? super.createNewAuthorizer(metrics, role).get()
                : null;
        ChainAuthorizer.Others others =
                new ChainAuthorizer.Others(strangers == null ? null : strangers.get(), strangers, null);
        return Option.apply(Plugin.wrapInstance(chain(others), metrics, AUTHORIZER));
    }

    @Override
    public Map<String, Object> originalsWithPrefix(String prefix) {
        Map<String, Object> settings = super.originalsWithPrefix(prefix);
        // Kafka's constructor asks too, before there is any tiering.
        return tiering == null ? settings : tiering.forPlugin(this, prefix, settings);
    }
}
