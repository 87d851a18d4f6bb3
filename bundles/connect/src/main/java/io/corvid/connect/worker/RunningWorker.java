package io.corvid.connect.worker;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.api.health.Health;
import io.corvid.api.http.HttpRoute;
import io.corvid.connect.plugin.LivePlugins;
import io.corvid.connect.plugin.PluginScans;
import io.corvid.connect.rest.Forwarder;
import io.corvid.connect.rest.Guard;
import io.corvid.connect.rest.GuardedServer;
import io.corvid.connect.rest.Vouchers;
import io.corvid.connect.runtime.Supervisor;
import io.corvid.connect.runtime.WorkerParts;
import io.corvid.connect.secret.ClearPasswords;
import io.corvid.connect.secret.ConnectorRules;
import io.corvid.connect.secret.ConnectorSecrets;
import io.corvid.credentials.http.Entrance;
import io.corvid.credentials.http.ListenerAddress;
import io.corvid.credentials.http.ServerTls;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.utils.ThreadUtils;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.connector.policy.ConnectorClientConfigOverridePolicy;
import org.apache.kafka.connect.runtime.WorkerConfig;
import org.apache.kafka.connect.runtime.distributed.DistributedConfig;
import org.apache.kafka.connect.storage.ClusterConfigState;
import org.apache.kafka.connect.storage.ConfigBackingStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A worker with its REST server, from its start to its stop. */
public final class RunningWorker implements Supervisor.Running {
    private static final Logger LOG = LoggerFactory.getLogger(RunningWorker.class);
    private static final Duration JOIN_LIMIT = Duration.ofSeconds(45);
    private static final long DEFAULT_REFRESH_MILLIS = 60_000;
    private static final int BACKGROUND_THREADS = 4;
    private static final int MOST_NAMED = 10;

    private final long startedNanos = System.nanoTime();
    private final Deque<AutoCloseable> opened;
    private final List<String> warnings;
    private final Entrance entrance;
    private final ListenerAddress address;
    private final Vouchers vouchers;
    private final ConnectorSecrets secrets;
    private final ConfigBackingStore configs;
    private final GuardedHerder herder;
    private final PluginSwaps swaps;
    private final HttpRoute localRoute;
    private final CompletableFuture<@Nullable Void> joined;

    /** {@code bundleSettings} are those of all of the node's bundles. An {@link IOException} is for the user. */
    public static RunningWorker start(Surroundings around, Map<String, Object> bundleSettings, PluginScans scans)
            throws IOException, ExecutionException, InterruptedException {
        Deque<AutoCloseable> opened = new ArrayDeque<>();
        try {
            scans.bundles().awaitArrivals();
            return new RunningWorker(around, bundleSettings, scans, opened);
        } catch (Throwable failure) {
            close(opened);
            throw failure;
        }
    }

    private RunningWorker(
            Surroundings around, Map<String, Object> bundleSettings, PluginScans scans, Deque<AutoCloseable> opened)
            throws IOException, ExecutionException, InterruptedException {
        this.opened = opened;
        Preparation preparation = new Preparation(around);
        WorkerSettings given = preparation.settings();
        ListenerAddress wanted = preparation.listener();
        Entrance.Logins logins = new Entrance.Logins(
                around.settings().get("authentication"), ServerTls.ClientAuth.OPTIONAL, around.passwords());
        entrance = keep(Entrance.of(wanted, around.settings(), logins, around.audit()));

        LivePlugins plugins = scans.pluginsOf(given.shared());
        Thread.currentThread().setContextClassLoader(plugins.context());
        Collection<Node> brokers = Preparation.brokers(given);
        WorkerSettings settings = preparation.fittedToCluster(given, brokers);
        DistributedConfig config = new DistributedConfig(asKafkaTakes(settings.own()));
        WorkerConfig forConnectors = new ConnectorSideConfig(settings.shared(), config);

        vouchers = new Vouchers(Clock.systemUTC());
        Forwarder forwarder = new Forwarder(forConnectors, vouchers, wanted, around.settings(), entrance);
        GuardedServer server = new GuardedServer(forConnectors, forwarder, wanted, entrance);
        opened.push(server::close);
        address = server.listen(around.settings().key("listener"));
        URI url = server.advertisedUrl();
        warnings = preparation.warnings(settings, url, brokers);

        WorkerParts parts = WorkerParts.assemble(
                config, forConnectors, Vouchers.workerId(url), plugins, overridePolicy(plugins, forConnectors));
        ConnectorRules rules = new ConnectorRules(preparation.nodeFiles(bundleSettings), settings.sharedLogins());
        secrets = new ConnectorSecrets(
                around.secrets(), rules, parts.worker().configTransformer()::transform, preparation.providerNames());
        Identity identity = settings.asNode() ? Identity.ofNode(around.cluster()) : Identity.OF_THE_FILE;
        configs = new GuardedConfigs(parts.configsThrough(secrets), secrets, identity).asStore();
        vouchers.follow(url, () -> configs.snapshot().sessionKey());

        ClearPasswords passwords = new ClearPasswords(around.secrets());
        ScheduledExecutorService background = background();
        herder = new GuardedHerder(
                parts.withConfigs(configs), url.toString(), forwarder, secrets, passwords, identity, background);
        herder.start();
        opened.push(herder::stop);
        opened.push(server::close);
        swaps = new PluginSwaps(herder, settings.shared(), background);
        scans.bundles().subscribe(swaps);
        opened.push(() -> scans.bundles().unsubscribe(swaps));
        joined = herder.inTurn(() -> LOG.info("Connect serves on {}", address));
        server.serve(herder, vouchers, new Guard(configs, around.permissions(), around.audit(), passwords));
        localRoute = server.localRoute(vouchers);

        String refresh = around.settings().get("refresh.ms");
        long period = refresh.isEmpty() ? DEFAULT_REFRESH_MILLIS : Long.parseLong(refresh);
        background.scheduleWithFixedDelay(this::followRotations, period, period, MILLISECONDS);
    }

    private <T extends AutoCloseable> T keep(T part) {
        opened.push(part);
        return part;
    }

    private ScheduledExecutorService background() {
        ScheduledExecutorService threads = new ScheduledThreadPoolExecutor(
                BACKGROUND_THREADS,
                ThreadUtils.createThreadFactory("corvid-connect-%d", true),
                new ThreadPoolExecutor.DiscardPolicy());
        opened.push(threads::shutdownNow);
        return threads;
    }

    /** The node's settings are as Kafka has parsed them, which Kafka takes anywhere but in this signature. */
    @SuppressWarnings("unchecked")
    private static Map<String, String> asKafkaTakes(Map<String, ?> settings) {
        return (Map<String, String>) settings;
    }

    private static ConnectorClientConfigOverridePolicy overridePolicy(LivePlugins plugins, WorkerConfig config) {
        return plugins.newPlugin(
                config.getString(WorkerConfig.CONNECTOR_CLIENT_POLICY_CLASS_CONFIG),
                config,
                ConnectorClientConfigOverridePolicy.class);
    }

    private void followRotations() {
        vouchers.keys();
        ClusterConfigState state = configs.snapshot();
        secrets.forgetAllBut(state.connectors());
        for (String connector : state.connectors()) {
            if (secrets.hasRotated(connector, state.rawConnectorConfig(connector))) {
                herder.inTurn(() -> herder.restartHere(connector));
            }
        }
    }

    public HttpRoute localRoute() {
        return localRoute;
    }

    @Override
    public boolean serves() {
        return joined.isDone() && !joined.isCompletedExceptionally();
    }

    @Override
    public Optional<Throwable> failure() {
        return herder.failure().or(swaps::outdated);
    }

    /** Nothing while it may well be on its way. */
    public Optional<Health> health() {
        if (!serves()) {
            return System.nanoTime() - startedNanos < JOIN_LIMIT.toNanos()
                    ? Optional.empty()
                    : Optional.of(Health.failed("The worker cannot read its topics or join its group. Check that "
                            + "the cluster has the brokers for their replicas; server.log has more."));
        }
        List<String> all = new ArrayList<>(warnings);
        List<String> failed = herder.failed();
        if (!failed.isEmpty()) {
            all.add("Connectors that have failed: "
                    + String.join(", ", failed.subList(0, Math.min(MOST_NAMED, failed.size())))
                    + (failed.size() > MOST_NAMED ? " and more" : "") + ". GET /connectors/NAME/status says why.");
        }
        return Optional.of(entrance.health(address, all));
    }

    @Override
    public void close() {
        close(opened);
    }

    private static void close(Deque<AutoCloseable> opened) {
        while (!opened.isEmpty()) {
            Utils.closeQuietly(opened.pop(), "a part of Connect");
        }
    }
}
