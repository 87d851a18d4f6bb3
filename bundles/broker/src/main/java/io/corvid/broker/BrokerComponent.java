package io.corvid.broker;

import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.node.Node;
import io.corvid.broker.engine.ClusterIdentity;
import io.corvid.broker.engine.Engine;
import io.corvid.broker.engine.NetworkOptions;
import io.corvid.kafka.KafkaRuntime;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/** One run of the engine. Restarting the bundle, or changing one of these settings, makes a new one. */
@Component(configurationPid = "corvid.broker", immediate = true)
@Designate(ocd = BrokerComponent.Config.class)
public final class BrokerComponent implements HealthCheck {
    /** The core's own settings. */
    @ObjectClassDefinition(name = "Broker core")
    public @interface Config {
        @AttributeDefinition(
                description = "Which socket server serves PLAINTEXT and SSL listeners.",
                options = {@Option(value = "netty"), @Option(value = "kafka")})
        String corvid_network() default "netty";

        @AttributeDefinition(description = "Whether Netty uses epoll and BoringSSL where they load.")
        boolean corvid_network_native() default true;

        @AttributeDefinition(description = "The cluster that this node belongs to.")
        String corvid_cluster_id() default "";

        @AttributeDefinition(description = "The first voters of a new dynamic quorum.")
        String corvid_cluster_initial_controllers() default "";
    }

    private final Engine engine;

    /** Does not wait for the engine, which may need its peers before it can serve. */
    @Activate
    public BrokerComponent(Config config, @Reference Node node, @Reference KafkaRuntime kafka) {
        engine = new Engine(
                node.kafkaSettings(),
                new ClusterIdentity(
                        node.firstStart(), config.corvid_cluster_id(), config.corvid_cluster_initial_controllers()),
                new NetworkOptions(config.corvid_network().equals("netty"), config.corvid_network_native()),
                kafka.contextLoader(Engine.class));
        engine.start();
    }

    @Deactivate
    void stop() throws InterruptedException {
        engine.stop();
    }

    @Override
    public Health check() {
        return engine.health();
    }
}
