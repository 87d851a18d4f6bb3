package io.corvid.s3.archive.node;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.node.Node;
import io.corvid.s3.Bucket;
import io.corvid.s3.BucketWatch;
import io.corvid.s3.Buckets;
import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.format.BucketTrial;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Runs the cluster's archives while the node is part of it, and says how the bucket is at any time. */
@Component(
        immediate = true,
        property = {Command.NAME + "=archive", HealthCheck.RECOVERS + "=true"})
public final class ArchiveComponent implements HealthCheck, Command {
    private final Node node;
    private final AuditLog audit;
    private final Bucket bucket;
    private final BucketWatch watch;
    private final ServiceRegistration<?> metrics;
    private volatile @Nullable Overseer overseer;
    private @Nullable ClusterAccess cluster;

    @Activate
    public ArchiveComponent(
            BundleContext context, @Reference Node node, @Reference AuditLog audit, @Reference Buckets buckets) {
        this.node = node;
        this.audit = audit;
        try {
            bucket = buckets.open();
        } catch (IOException e) {
            throw new ComponentException(e.getMessage() + ".");
        }
        watch = new BucketWatch(bucket, Archive.ROOT, new BucketTrial(bucket));
        watch.start();
        metrics = context.registerService(
                MetricSource.class, new ArchiveMetrics(() -> Optional.ofNullable(overseer)), null);
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    synchronized void setCluster(ClusterAccess access) {
        leave();
        cluster = access;
        Overseer next = new Overseer(Site.of(bucket, access, audit, node));
        next.start();
        overseer = next;
    }

    synchronized void unsetCluster(ClusterAccess access) {
        if (access.equals(cluster)) {
            leave();
        }
    }

    private void leave() {
        Overseer last = overseer;
        overseer = null;
        cluster = null;
        if (last != null) {
            last.close();
        }
    }

    @Override
    public Health check() {
        Health reach = watch.health();
        Overseer now = overseer;
        if (reach.state() == Health.State.STARTING || reach.state() == Health.State.FAILED) {
            return reach;
        }
        if (now == null) {
            return Health.starting("Waiting for the cluster");
        }
        String summary =
                bucket.address(Archive.ROOT) + (now.work().isEmpty() ? "" : ": " + String.join(", ", now.work()));
        List<String> troubles = reach.state() == Health.State.READY ? now.troubles() : List.of(reach.detail());
        return troubles.isEmpty()
                ? Health.ready(summary)
                : Health.degraded(summary + ". " + String.join(" ", troubles));
    }

    @Override
    public void run(Invocation user) throws CommandException {
        Overseer now = overseer;
        if (now == null) {
            throw new CommandException("The node is not part of its cluster at present. See 'corvid status'.");
        }
        new ArchiveCommand(now, user).run();
    }

    @Deactivate
    synchronized void stop() {
        metrics.unregister();
        leave();
        watch.close();
        bucket.close();
    }
}
