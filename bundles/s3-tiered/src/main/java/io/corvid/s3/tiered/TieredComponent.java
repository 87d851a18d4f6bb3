package io.corvid.s3.tiered;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.node.Node;
import io.corvid.kafka.tiered.TieredLogs;
import io.corvid.s3.Buckets;
import java.io.IOException;
import java.util.Optional;
import org.apache.kafka.server.log.remote.storage.RemoteStorageManager;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Publishes the manager to the broker. A bucket that fails keeps no broker from starting. */
@Component(
        configurationPid = {TieredComponent.PID, Buckets.PID},
        immediate = true,
        property = HealthCheck.RECOVERS + "=true")
public final class TieredComponent implements HealthCheck {
    static final String PID = "corvid.s3.tiered";

    /** What tiering has beside the bucket's settings. */
    @ObjectClassDefinition(name = "Tiered storage", description = "See [tiered storage](tiered.md).", pid = PID)
    public @interface Config {
        @AttributeDefinition(
                description = "How much of the heap the cache of remote reads may take, up to half of it.",
                min = "16777216")
        long corvid_s3_cache_bytes() default 128 << 20;
    }

    private record Running(Tiers tiers, ServiceRegistration<?> service, ServiceRegistration<?> metrics) {}

    private final @Nullable Running running;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable TieredLogs logs;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable ClusterAccess cluster;

    @Activate
    public TieredComponent(Config config, BundleContext context, @Reference Node node, @Reference Buckets buckets) {
        if (!node.kafkaSettings().getOrDefault("process.roles", "").contains("broker")) {
            running = null;
            return;
        }
        if (config.corvid_s3_cache_bytes() > Runtime.getRuntime().maxMemory() / 2) {
            throw new ComponentException("corvid.s3.cache.bytes is " + config.corvid_s3_cache_bytes()
                    + ", which is over half of the heap. Lower it, or raise -Xmx in KAFKA_HEAP_OPTS.");
        }
        try {
            Chores chores = new Chores(node.dataDirectory().resolve("tiered/chores"));
            Tiers tiers =
                    new Tiers(buckets.open(), chores, config.corvid_s3_cache_bytes(), () -> Optional.ofNullable(logs));
            running = new Running(
                    tiers,
                    context.registerService(
                            RemoteStorageManager.class, tiers.start(() -> Optional.ofNullable(cluster)), null),
                    context.registerService(MetricSource.class, new TieredMetrics(tiers), null));
        } catch (IOException e) {
            throw new ComponentException(e.getMessage() + ".");
        }
    }

    @Override
    public Health check() {
        return running == null
                ? Health.ready("A controller only allows it")
                : running.tiers().health();
    }

    /** The broker must know that the manager has left before its calls fail. */
    @Deactivate
    void stop() {
        if (running != null) {
            running.metrics().unregister();
            running.service().unregister();
            running.tiers().close();
        }
    }
}
