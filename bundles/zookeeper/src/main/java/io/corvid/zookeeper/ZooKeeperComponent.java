package io.corvid.zookeeper;

import static java.util.stream.Collectors.toSet;

import io.corvid.api.command.Command;
import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import io.corvid.credentials.Causes;
import io.corvid.credentials.ZooKeeperLogin;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.zookeeper.server.admin.AdminServer;
import org.apache.zookeeper.server.quorum.QuorumPeerConfig;
import org.apache.zookeeper.server.quorum.QuorumPeerMain;
import org.apache.zookeeper.util.ServiceUtils;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the server on a thread of its own, since an ensemble needs its peers. */
@Component(configurationPid = "corvid.zookeeper", service = HealthCheck.class, immediate = true)
public final class ZooKeeperComponent implements HealthCheck {
    private static final Logger LOG = LoggerFactory.getLogger(ZooKeeperComponent.class);

    private final Server server;
    private final Set<Object> ownProperties;
    private final Thread thread = new Thread(this::run, "corvid-zookeeper");
    private volatile @Nullable String failure;

    @Activate
    public ZooKeeperComponent(BundleContext context, @Reference Node node, @Reference Secrets secrets) {
        Set<Object> before = Set.copyOf(System.getProperties().keySet());
        try {
            Map<String, String> given = new HashMap<>();
            for (Map.Entry<String, String> setting : node.kafkaSettings().entrySet()) {
                given.put(setting.getKey(), secrets.resolve(setting.getKey(), setting.getValue()));
            }
            ZooKeeperLogin.install(given.get(ZooKeeperLogin.KEY), "Server", "QuorumServer", "QuorumLearner");
            server = new Server(
                    ServerSettings.of(given, node.dataDirectory()), given.getOrDefault(ServerSettings.ID, ""));
        } catch (IOException | QuorumPeerConfig.ConfigException | IllegalArgumentException e) {
            throw new ComponentException("ZooKeeper refuses the configuration: " + Causes.of(e) + ".");
        }
        // ZooKeeper has put most of its settings there.
        ownProperties = System.getProperties().keySet().stream()
                .filter(key -> !before.contains(key))
                .collect(toSet());
        ServiceUtils.setSystemExitProcedure(status -> {
            LOG.error("ZooKeeper met a fatal error, and the node halts: see server.log");
            Runtime.getRuntime().halt(status);
        });
        context.registerService(
                Command.class,
                new EnsembleCommand(server::ensemble),
                FrameworkUtil.asDictionary(Map.of(Command.NAME, "cluster")));
        thread.setContextClassLoader(Server.class.getClassLoader());
        thread.start();
    }

    private void run() {
        try {
            server.run();
            failure = "ZooKeeper has stopped. The node's server.log has the details.";
        } catch (IOException | AdminServer.AdminServerException | RuntimeException | LinkageError e) {
            LoggerFactory.getLogger(QuorumPeerMain.class).error("ZooKeeper failed", e);
            failure = "ZooKeeper cannot serve on " + server.address() + ": " + Causes.of(e)
                    + ". The node's server.log has the details.";
        }
    }

    @Deactivate
    void stop() throws InterruptedException, IOException {
        while (thread.isAlive()) {
            server.stop();
            thread.join(500);
        }
        System.getProperties().keySet().removeAll(ownProperties);
        ZooKeeperLogin.install(null);
    }

    @Override
    public Health check() {
        String why = failure;
        if (why != null) {
            return Health.failed(why);
        }
        Ensemble now = server.ensemble();
        return now.inSync().contains(now.self())
                ? Health.ready("ZooKeeper server " + now.self() + (now.knowsAll() ? " leads" : " follows")
                        + ", and listens on " + server.address())
                : Health.starting("Waiting for a majority of the ensemble");
    }
}
