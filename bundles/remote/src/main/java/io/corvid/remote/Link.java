package io.corvid.remote;

import static io.corvid.remote.Clients.await;

import io.corvid.api.access.AccessControl;
import io.corvid.api.access.Chain;
import io.corvid.api.access.Permissions;
import io.corvid.api.cluster.Acls;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.secret.Secrets;
import io.corvid.credentials.node.OwnRules;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.errors.SecurityDisabledException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps in touch with the cluster on a thread of its own, and publishes each service for as long as it works. */
final class Link implements HealthCheck {
    private static final Logger LOG = LoggerFactory.getLogger(Link.class);
    private static final Duration POLL = Duration.ofSeconds(2);

    private final Services services;
    private final Clients clients;
    private final AccessControl access;
    private final AccessSettings rules;
    private final Secrets secrets;
    private final PolledAcls acls = new PolledAcls(System::nanoTime);
    private final Thread thread = new Thread(null, this::run, "corvid-remote", 0, false);
    private volatile Health health;
    private volatile boolean closed;
    private @Nullable Admin admin;

    Link(Services services, Clients clients, AccessControl access, AccessSettings rules, Secrets secrets) {
        this.services = services;
        this.clients = clients;
        this.access = access;
        this.rules = rules;
        this.secrets = secrets;
        health = Health.starting("Connecting to the cluster");
    }

    void start() {
        services.publish(HealthCheck.class, this);
        thread.setDaemon(true);
        thread.start();
    }

    /** The feature {@code acl} may have been installed since the last poll, and must be waited for. */
    @Override
    public Health check() {
        Health known = health;
        return known.state() == Health.State.READY && needsAcls() && !services.has(Acls.class)
                ? Health.starting("Reading the cluster's ACLs")
                : known;
    }

    private boolean needsAcls() {
        return services.isInstalled(OwnRules.ACL_AUTHORIZER);
    }

    private void run() {
        try {
            while (!closed) {
                Health found = poll();
                if (found.state() != Health.State.FAILED && !found.detail().equals(health.detail())) {
                    report(found);
                }
                health = found;
                Thread.sleep(POLL.toMillis());
            }
        } catch (InterruptedException stopped) {
            LOG.debug("The link to the cluster was closed", stopped);
        } finally {
            disconnect();
        }
    }

    /** A failure is left to the platform, which ends a start with it. */
    private void report(Health found) {
        if (found.state() == Health.State.READY) {
            LOG.info("{}", found.detail());
        } else if (!closed) {
            LOG.warn("{}", found.detail());
        }
    }

    private Health poll() throws InterruptedException {
        try {
            return ask();
        } catch (IOException | RuntimeException e) {
            disconnect(); // A new client also takes up new certificates.
            if (!acls.areFresh()) {
                services.withdraw(Acls.class);
            }
            Trouble trouble = Trouble.of(e, clients.settings().servers());
            String message = secrets.redact(trouble.message());
            if (services.has(ClusterAccess.class) && (services.has(Acls.class) || !needsAcls())) {
                return Health.degraded(message);
            }
            return trouble.passes() ? Health.starting(message) : Health.failed(message);
        }
    }

    private Health ask() throws IOException, InterruptedException {
        if (!services.has(Permissions.class)) {
            services.publish(Permissions.class, new ChainPermissions(access, rules.privileged(), acls::areFresh));
            warnIfOpen();
        }
        Admin connected = admin == null ? clients.admin() : admin;
        admin = connected;
        String id = await(connected.describeCluster().clusterId());
        boolean keepsNoAcls = false;
        if (needsAcls()) {
            keepsNoAcls = !renewAcls(connected);
            services.publish(Acls.class, acls);
        } else {
            services.withdraw(Acls.class);
        }
        services.publish(ClusterAccess.class, new RemoteAccess(id, clients));
        String linked = secrets.redact(
                "Using the cluster " + id + " at " + clients.settings().servers() + ".");
        return keepsNoAcls
                ? Health.degraded(linked + " It has no authorizer, and so no ACLs: allow.everyone.if.no.acl.found "
                        + "decides here.")
                : Health.ready(linked);
    }

    private void warnIfOpen() {
        try (Chain chain = access.hold()) {
            if (chain.names().isEmpty()) {
                LOG.warn("This node has no authorizer: whoever can connect may do anything.");
            }
        }
    }

    /** Returns whether the cluster has an authorizer. */
    private boolean renewAcls(Admin connected) throws InterruptedException {
        try {
            acls.renew(await(connected.describeAcls(AclBindingFilter.ANY).values()));
            return true;
        } catch (SecurityDisabledException e) {
            acls.renew(List.of());
            return false;
        }
    }

    private void disconnect() {
        if (admin != null) {
            admin.close(Duration.ZERO);
            admin = null;
        }
    }

    /** The cluster's users stop first, and the authorizers last. */
    void close() {
        closed = true;
        services.withdraw(ClusterAccess.class);
        services.close();
        thread.interrupt();
        try {
            thread.join(Clients.LIMIT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
