package io.corvid.connect;

import io.corvid.api.access.Permissions;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.health.Health;
import io.corvid.api.http.HttpRoute;
import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import io.corvid.connect.plugin.PluginBundles;
import io.corvid.connect.plugin.PluginScans;
import io.corvid.connect.runtime.ClassPath;
import io.corvid.connect.runtime.ConnectRuntime;
import io.corvid.connect.runtime.Supervisor;
import io.corvid.connect.worker.Remedies;
import io.corvid.connect.worker.RunningWorker;
import io.corvid.connect.worker.Surroundings;
import io.corvid.credentials.http.ListenerSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.ComponentContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Keeps a worker running for as long as the node is part of its cluster, and so starts after the broker beside it and
 * stops before it. Whatever can fail is left to the worker's thread: a failed activation would end the node's start.
 */
@Component(
        configurationPid = ConnectKeys.PID,
        immediate = true,
        service = ConnectComponent.class,
        reference = @Reference(name = ConnectComponent.CONFIGURATIONS, service = ConfigurationAdmin.class))
public final class ConnectComponent {
    static final String CONFIGURATIONS = "configurations";

    /** The broker waits a little longer than this for those who use it. */
    private static final Duration STOP_LIMIT = Duration.ofSeconds(18);

    private final PluginBundles bundles;
    private final LivePasswords passwords;
    private final Supervisor<RunningWorker> supervisor;

    @Activate
    public ConnectComponent(
            ComponentContext component,
            @Reference Node node,
            @Reference ConnectRuntime runtime,
            @Reference ClusterAccess cluster,
            @Reference Permissions permissions,
            @Reference AuditLog audit,
            @Reference Secrets secrets) {
        Map<String, Object> values = Map.copyOf(FrameworkUtil.asMap(component.getProperties()));
        ConfigurationAdmin configurations = component.locateService(CONFIGURATIONS);
        ClassPath classPath = runtime.classPath(ConnectComponent.class);
        bundles = new PluginBundles(component.getBundleContext());
        passwords = new LivePasswords(component.getBundleContext());
        Surroundings around = new Surroundings(
                new ListenerSettings("connect", values, node, secrets), cluster, permissions, audit, passwords::match);
        PluginScans scans = new PluginScans(classPath, bundles);
        supervisor = new Supervisor<>(
                "Connect", classPath, () -> RunningWorker.start(around, allSettings(configurations), scans));
    }

    @Activate
    void start() {
        passwords.open();
        bundles.open();
        supervisor.start();
    }

    /** Those of every bundle, since any may name a file with the node's credentials. */
    private static Map<String, Object> allSettings(ConfigurationAdmin configurations)
            throws IOException, InvalidSyntaxException {
        Map<String, Object> all = new HashMap<>();
        for (Configuration each :
                Objects.requireNonNullElse(configurations.listConfigurations(null), new Configuration[0])) {
            all.putAll(FrameworkUtil.asMap(each.getProperties()));
        }
        return all;
    }

    Optional<HttpRoute> localRoute() {
        return supervisor.current().filter(RunningWorker::serves).map(RunningWorker::localRoute);
    }

    Health health() {
        return supervisor
                .current()
                .flatMap(RunningWorker::health)
                .or(() -> supervisor.trouble().map(Remedies::of))
                .orElseGet(() -> Health.starting("The worker is starting"));
    }

    @Deactivate
    void stop() {
        supervisor.requestStop();
        supervisor.awaitStop(STOP_LIMIT);
        bundles.close();
        passwords.close();
    }
}
