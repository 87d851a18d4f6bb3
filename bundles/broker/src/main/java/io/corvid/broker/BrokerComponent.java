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
    @ObjectClassDefinition(
            name = "Broker core",
            description = "See [the network](network.md) and [clusters](clusters.md).")
    public @interface Config {
        @AttributeDefinition(
                description = "Which socket server serves PLAINTEXT and SSL listeners.",
                options = {@Option(value = "netty"), @Option(value = "kafka")})
        String corvid_network() default "netty";

        @AttributeDefinition(
                description = "Whether Netty uses epoll and BoringSSL where they load, or Java's own sockets and TLS.")
        boolean corvid_network_native() default true;

        @AttributeDefinition(
                description = "The cluster that this node belongs to. Storage of another cluster is refused.")
        String corvid_cluster_id() default "";

        @AttributeDefinition(description = "The first voters of a new dynamic quorum, from `corvid cluster init`.")
        String corvid_cluster_initial_controllers() default "";

        @AttributeDefinition(
                description =
                        "Who may change Corvid's internal topics and settings, with semicolons between them. Default:"
                                + " `super.users`.")
        String corvid_node_principals() default "";

        @AttributeDefinition(
                description = "Whether a bundle serves Kafka's [tiered storage](tiered.md), by publishing a "
                        + "`RemoteStorageManager`. The feature `s3-tiered` sets it.")
        boolean corvid_tiered_storage() default false;

        @AttributeDefinition(
                description = "Kafka client settings, for [a node that has no "
                        + "broker](configuration.md#a-node-with-no-broker).")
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
