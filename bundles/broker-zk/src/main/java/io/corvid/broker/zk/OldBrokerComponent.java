package io.corvid.broker.zk;

import io.corvid.api.access.AccessControl;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import io.corvid.broker.engine.ClusterIdentity;
import io.corvid.broker.engine.Engine;
import io.corvid.broker.engine.OldCore;
import io.corvid.broker.engine.Publications;
import io.corvid.broker.engine.Surroundings;
import io.corvid.kafka.KafkaRuntime;
import java.io.IOException;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.ComponentContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** One run of the old engine. It takes the other core's settings, so that a node's file can move between the two. */
@Component(configurationPid = "corvid.broker", immediate = true)
public final class OldBrokerComponent implements HealthCheck {
    private final OldRuntime runtime;
    private final Engine engine;

    /** Does not wait for the engine, which may need its peers before it can serve. */
    @Activate
    public OldBrokerComponent(
            ComponentContext component,
            @Reference Node node,
            @Reference KafkaRuntime clients,
            @Reference AccessControl access,
            @Reference AuditLog audit,
            @Reference Secrets secrets) {
        BundleContext context = component.getBundleContext();
        Map<String, Object> settings = Map.copyOf(FrameworkUtil.asMap(component.getProperties()));
        UnaryOperator<String> setting = key -> String.valueOf(settings.getOrDefault(key, ""));
        runtime = new OldRuntime(clients.libraries());
        engine = new Engine(
                node.kafkaSettings(),
                new ClusterIdentity(
                        node.firstStart(),
                        setting.apply("corvid.cluster.id"),
                        setting.apply("corvid.cluster.initial.controllers")),
                new OldCore(settings, node.firstStart(), clients),
                new Surroundings(
                        runtime,
                        access,
                        audit,
                        secrets,
                        new Publications(context),
                        setting.apply("corvid.node.principals"),
                        settings));
        engine.start(context);
    }

    @Deactivate
    void stop() throws InterruptedException, IOException {
        try (runtime) {
            engine.stop();
        }
    }

    @Override
    public Health check() {
        return engine.health();
    }
}
