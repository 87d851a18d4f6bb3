package io.corvid.broker;

import io.corvid.api.access.AccessControl;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import io.corvid.broker.engine.ClusterIdentity;
import io.corvid.broker.engine.CurrentCore;
import io.corvid.broker.engine.Engine;
import io.corvid.broker.engine.NetworkOptions;
import io.corvid.broker.engine.Publications;
import io.corvid.broker.engine.Surroundings;
import io.corvid.broker.engine.Tiering;
import io.corvid.broker.engine.policy.PolicyServices;
import io.corvid.broker.engine.tiered.StorageServices;
import io.corvid.kafka.KafkaRuntime;
import java.util.Map;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.ComponentContext;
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

        @AttributeDefinition(description = "The principals of the cluster's nodes. Default: super.users.")
        String corvid_node_principals() default "";

        @AttributeDefinition(description = "Whether a bundle serves the engine's tiered storage. s3-tiered sets it.")
        boolean corvid_tiered_storage() default false;

        @AttributeDefinition(description = "Kafka client settings for the services of a node that has no broker.")
        String corvid_client_() default "";
    }

    private final PolicyServices policies;
    private final StorageServices storage;
    private final Engine engine;

    /** Does not wait for the engine, which may need its peers before it can serve. */
    @Activate
    public BrokerComponent(
            Config config,
            ComponentContext component,
            @Reference Node node,
            @Reference KafkaRuntime kafka,
            @Reference AccessControl access,
            @Reference AuditLog audit,
            @Reference Secrets secrets) {
        BundleContext context = component.getBundleContext();
        Map<String, Object> settings = Map.copyOf(FrameworkUtil.asMap(component.getProperties()));
        policies = new PolicyServices(context);
        storage = new StorageServices(context);
        engine = new Engine(
                node.kafkaSettings(),
                new ClusterIdentity(
                        node.firstStart(), config.corvid_cluster_id(), config.corvid_cluster_initial_controllers()),
                new CurrentCore(
                        new NetworkOptions(config.corvid_network().equals("netty"), config.corvid_network_native()),
                        policies,
                        new Tiering(config.corvid_tiered_storage(), storage, node.dataDirectory())),
                new Surroundings(
                        kafka,
                        access,
                        audit,
                        secrets,
                        new Publications(context),
                        config.corvid_node_principals(),
                        settings));
        engine.start(context);
    }

    @Deactivate
    void stop() throws InterruptedException {

        engine.stop();
        policies.close();
        storage.close();
    }

    @Override
    public Health check() {
        return engine.health();
    }
}
