package io.corvid.mirror;

import static java.util.stream.Collectors.toSet;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.cluster.Documents;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.policy.RecordPolicies;
import io.corvid.api.secret.Secrets;
import io.corvid.connect.runtime.ConnectRuntime;
import io.corvid.credentials.Causes;
import io.corvid.mirror.command.MirrorCommand;
import io.corvid.mirror.flow.MirrorMetrics;
import io.corvid.mirror.guard.OwnNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleListener;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the mirror. Beside a broker, which may be one of its clusters, it starts after that and stops before it. */
@Component(configurationPid = "corvid.mirror", immediate = true, property = Command.NAME + "=mirror")
@Designate(ocd = MirrorComponent.Config.class)
public final class MirrorComponent implements HealthCheck, Command {
    private static final Logger LOG = LoggerFactory.getLogger(MirrorComponent.class);
    private static final String BROKER = "io.corvid.broker";

    /** The mirror's keys. */
    @ObjectClassDefinition(
            name = "Mirror",
            description = "See [mirroring](mirror.md#settings), also for the keys that Corvid adds to MirrorMaker's "
                    + "file.")
    public @interface Config {
        @AttributeDefinition(
                description = "A stock `mm2.properties`. It may hold placeholders, and is read again by `corvid bundle "
                        + "restart mirror`, as are the stores that it names.")
        String corvid_mirror_config() default "";

        @AttributeDefinition(
                description = "The targets whose flows this node runs, with commas, like MirrorMaker's `--clusters`. "
                        + "Default: all.")
        String corvid_mirror_clusters() default "";
    }

    private final BundleContext context;
    private final Secrets secrets;
    private final Mirror mirror;
    private final BundleListener installations = this::changed;
    private final ServiceRegistration<?> metrics;
    private boolean active;

    private volatile @Nullable ClusterAccess cluster;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Documents documents;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable RecordPolicies policies;

    @Activate
    public MirrorComponent(
            Config config,
            BundleContext context,
            @Reference ConnectRuntime connect,
            @Reference Secrets secrets,
            @Reference AuditLog audit) {
        this.context = context;
        this.secrets = secrets;
        if (config.corvid_mirror_config().isBlank()) {
            throw new ComponentException("corvid.mirror.config is not set. Give it the path of an mm2.properties.");
        }
        Path file = Path.of(config.corvid_mirror_config()).toAbsolutePath();
        Set<String> targets = Stream.of(config.corvid_mirror_clusters().split("[,\\s]+", -1))
                .filter(alias -> !alias.isEmpty())
                .collect(toSet());
        try {
            mirror = Mirror.read(file, targets, connect.classPath(getClass()), secrets, this::ownNode, audit);
        } catch (CommandException e) {
            throw new ComponentException(e.getMessage());
        } catch (IOException | KafkaException | IllegalArgumentException e) {
            throw new ComponentException(secrets.redact(file + ": " + Causes.of(e) + "."));
        }
        mirror.advice().forEach(advice -> LOG.warn("{}: {}", file, advice));
        metrics = context.registerService(MetricSource.class, new MirrorMetrics(mirror.flows()), null);
    }

    private Optional<OwnNode> ownNode() {
        ClusterAccess access = cluster;
        Documents texts = documents;
        RecordPolicies assignments = policies;
        return access == null || texts == null || assignments == null
                ? Optional.empty()
                : Optional.of(new OwnNode(access, texts, assignments));
    }

    @Activate
    synchronized void start() {
        active = true;
        context.addBundleListener(installations);
        follow();
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    synchronized void setCluster(ClusterAccess access) {
        cluster = access;
        follow();
    }

    synchronized void unsetCluster(ClusterAccess access) {
        if (access.equals(cluster)) {
            cluster = null;
            follow();
        }
    }

    private void changed(BundleEvent event) {
        if (event.getType() == BundleEvent.UNINSTALLED) {
            follow();
        }
    }

    private synchronized void follow() {
        if (!active) {
            return;
        }
        if (cluster == null
                && Stream.of(context.getBundles()).anyMatch(each -> BROKER.equals(each.getSymbolicName()))) {
            mirror.stop();
        } else {
            mirror.start();
        }
    }

    @Override
    public Health check() {
        Health health = mirror.health();
        return health.state() == Health.State.DEGRADED ? Health.degraded(secrets.redact(health.detail())) : health;
    }

    @Override
    public void run(Invocation user) throws CommandException {
        new MirrorCommand(mirror.flows(), mirror.advice(), secrets::redact).run(user);
    }

    @Deactivate
    synchronized void stop() {
        active = false;
        metrics.unregister();
        context.removeBundleListener(installations);
        mirror.close();
    }
}
