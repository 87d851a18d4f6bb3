package io.corvid.broker.engine;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.yammer.metrics.core.Gauge;
import com.yammer.metrics.core.MetricsRegistry;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.health.Health;
import io.corvid.api.metrics.MetricSource;
import io.corvid.broker.engine.access.Callers;
import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.broker.engine.secret.StaticSecrets;
import io.corvid.broker.engine.tls.NodeTls;
import io.corvid.credentials.Causes;
import io.corvid.credentials.audit.ReloadAudit;
import io.corvid.credentials.node.EngineHealth;
import io.corvid.credentials.tls.TlsOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.server.metrics.KafkaYammerMetrics;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.SynchronousBundleListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The life of one Kafka node, on a thread of its own: checks, formatting, start, service and stop. */
public final class Engine {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
    /** Stack traces go to the file and not to the console. It is named, since Kafka's classes may be what is wrong. */
    private static final Logger FILE_LOG = LoggerFactory.getLogger("kafka.Kafka");

    private static final Duration POLL = Duration.ofMillis(100);

    /** How long a stop lets a start go on before it interrupts, as it must when an authorizer never gets ready. */
    private static final Duration START_GRACE = Duration.ofSeconds(20);

    private final Map<String, String> settings;
    private final ClusterIdentity identity;
    private final Core core;
    private final Surroundings around;
    private final OwnConnections own = new OwnConnections();
    private final Thread thread;
    private final CountDownLatch stopRequested = new CountDownLatch(1);
    private volatile Supplier<Health> health = () -> Health.starting("Checking the settings and the storage");
    private volatile @Nullable Running starting;

    public Engine(Map<String, String> settings, ClusterIdentity identity, Core core, Surroundings around) {
        this.settings = settings;
        this.identity = identity;
        this.core = core;
        this.around = around;
        // Kafka's threads inherit from this one both its class loader and its standing as the node's own.
        thread = own.claim(() -> new Thread(this::run, "corvid-engine"));
        thread.setContextClassLoader(around.kafka().contextLoader(Engine.class));
    }

    /** It stops before the framework does, or the plugins would stop first and the last requests find no authorizer. */
    public void start(BundleContext context) {
        thread.start();
        context.addBundleListener((SynchronousBundleListener) event -> {
            try {
                if (event.getType() == BundleEvent.STOPPING && event.getBundle().getBundleId() == 0) {
                    stop();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    public Health health() {
        return health.get();
    }

    /**
     * Returns when the engine has stopped, also if it was still waiting for its quorum. The node's own clients stop
     * first, and its authorizers last.
     */
    public synchronized void stop() throws InterruptedException {
        around.publications().withdraw(Set.of(ClusterAccess.class, MetricSource.class)::contains);
        stopRequested.countDown();
        long graceEnds = System.nanoTime() + START_GRACE.toNanos();
        while (thread.isAlive()) {
            Running servers = starting;
            if (servers != null) {
                servers.abandonStart();
                if (System.nanoTime() - graceEnds > 0 && !servers.isRecovering()) {
                    starting = null;
                    thread.interrupt();
                }
            }
            thread.join(POLL.toMillis());
        }
        around.publications().withdraw(type -> true);
    }

    private void run() {
        StaticSecrets inFile = new StaticSecrets(around.secrets(), settings);
        Thread loading = new Thread(() -> core.preload(settings), "corvid-engine-preload");
        loading.start();
        try {
            TlsOptions options = TlsOptions.of(around.settings());
            Map<String, String> given = core.complete(resolve(inFile));
            KafkaConfig config = EngineSettings.parse(given, identity.firstStart(), options.naming());
            try (NodeTls tls = openTls(options, config)) {
                Preflight.check(config, tls);
                core.check(config);
                new Storage(config, identity).prepare();
                loading.join();
                serve(config, new Credentials(tls, inFile, around.secrets()));
            }
        } catch (StartRefused e) {
            fail(inFile, String.valueOf(e.getMessage()), e);
        } catch (Exception | Error e) {
            fail(inFile, "Kafka did not start: " + reason(e) + ". The node's server.log has the details.", e);
        } finally {
            awaitEnd(loading);
        }
    }

    /** Its bundles are taken away once the engine has stopped, so it must not outlive a refused start. */
    private static void awaitEnd(Thread loading) {
        try {
            loading.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Kafka tells of a registration that has timed out only by cancelling what waits for it. */
    private static String reason(Throwable failure) {
        return Causes.chain(failure).stream().anyMatch(CancellationException.class::isInstance)
                ? "no controller took this broker's registration in time. "
                        + "Check that a majority of them run, and their addresses and security settings"
                : StartRefused.reason(failure);
    }

    private static Map<String, String> resolve(StaticSecrets inFile) throws StartRefused {
        try {
            return inFile.resolved();
        } catch (IOException e) {
            throw new StartRefused(String.valueOf(e.getMessage()), e);
        }
    }

    private NodeTls openTls(TlsOptions options, KafkaConfig config) throws StartRefused {
        try {
            return new NodeTls(
                    config.originals(),
                    options,
                    Callers.nodes(config, around.nodePrincipals()),
                    new ReloadAudit(around.audit(), around.secrets()));
        } catch (IOException | ConfigException e) {
            throw new StartRefused(e.getMessage() + ".", e);
        }
    }

    private void serve(KafkaConfig config, Credentials credentials)
            throws IOException, InterruptedException, StartRefused {
        try (Running servers = core.assemble(config, around, credentials, own)) {
            health = () -> Health.starting(servers.isRecovering() ? EngineHealth.RECOVERING : servers.awaited());
            starting = servers;
            try {
                servers.start();
            } finally {
                starting = null;
            }
            LOG.info("{}", servers.summary());
            if (servers.isOpen()) {
                LOG.warn("This node has no authorizer: whoever can connect may do anything.");
            }
            health = servers::health;
            while (!stopRequested.await(1, SECONDS)) {
                servers.tend();
                if (servers.hasShutItselfDown()) {
                    Exit.exit(1, "the broker shut itself down; server.log says why");
                }
            }
            health = () -> Health.starting("Stopping");
        } finally {
            removeGauges();
        }
    }

    /** The registry keeps the first gauge of a name, which would go on describing, and holding, this broker. */
    private static void removeGauges() {
        MetricsRegistry registry = KafkaYammerMetrics.defaultRegistry();
        Map.copyOf(registry.allMetrics()).forEach((name, metric) -> {
            if (metric instanceof Gauge) {
                registry.removeMetric(name);
            }
        });
    }

    private void fail(StaticSecrets inFile, String complaint, Throwable cause) {
        String message = inFile.discreet(complaint);
        if (stopRequested.getCount() > 0) {
            FILE_LOG.error(message, message.equals(complaint) ? cause : null);
        }
        health = () -> Health.failed(message);
    }
}
