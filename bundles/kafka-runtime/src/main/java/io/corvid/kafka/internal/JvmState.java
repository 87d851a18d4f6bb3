package io.corvid.kafka.internal;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.yammer.metrics.core.MetricName;
import com.yammer.metrics.core.MetricsRegistry;
import java.lang.management.ManagementFactory;
import java.security.Provider;
import java.security.Security;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.server.metrics.KafkaYammerMetrics;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What Kafka keeps in the JVM beyond any one broker. Left behind, it would pin a replaced runtime's classes. */
final class JvmState {
    private static final Logger LOG = LoggerFactory.getLogger(JvmState.class);
    private static final String CONNECT = "org.apache.kafka.connect.";
    private static final int METER_THREADS = 2;

    private final List<Runnable> shutdownHooks = new CopyOnWriteArrayList<>();

    private JvmState() {}

    static JvmState claim() {
        JvmState state = new JvmState();
        Exit.setShutdownHookAdder((name, hook) -> state.shutdownHooks.add(hook));
        Exit.setExitProcedure(JvmState::halt);
        Exit.setHaltProcedure(JvmState::halt);
        startMeterThreads();
        initializeClientSettings();
        return state;
    }

    /** A broker that outlived its fatal error would answer Metadata and store nothing. Connect's is its own. */
    private static void halt(int status, @Nullable String message) {
        if (StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith(CONNECT)))) {
            throw new KafkaException("Connect may not end the node's process");
        }
        LOG.error("Kafka met a fatal error, and the node halts: {}", requireNonNullElse(message, "see server.log"));
        Runtime.getRuntime().halt(status);
    }

    /** They live as long as the runtime, and would hold on to whichever bundle made the first meters. */
    private static void startMeterThreads() {
        MetricsRegistry registry = KafkaYammerMetrics.defaultRegistry();
        MetricName name = new MetricName("corvid", "Runtime", "Start");
        for (int i = 0; i < METER_THREADS; i++) {
            registry.newMeter(name, "starts", SECONDS);
            registry.removeMetric(name);
        }
    }

    /**
     * These classes load their defaults by name. Were a plugin the first to touch one, under the wrong context class
     * loader, it would stay broken for every bundle.
     */
    private static void initializeClientSettings() {
        ProducerConfig.configNames();
        ConsumerConfig.configNames();
        AdminClientConfig.configNames();
    }

    void release(Set<ClassLoader> loaders) throws JMException {
        shutdownHooks.forEach(Runnable::run);
        KafkaYammerMetrics.defaultRegistry().shutdown();
        for (Provider provider : Security.getProviders()) {
            if (isOneOf(provider.getClass().getClassLoader(), loaders)) {
                Security.removeProvider(provider.getName());
            }
        }
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (ObjectName name : server.queryNames(null, null)) {
            try {
                if (isOneOf(server.getClassLoaderFor(name), loaders)) {
                    server.unregisterMBean(name);
                }
            } catch (InstanceNotFoundException alreadyGone) {
                LOG.debug("{} was unregistered meanwhile", name);
            }
        }
    }

    private static boolean isOneOf(@Nullable ClassLoader loader, Set<ClassLoader> loaders) {
        return loader != null && loaders.contains(loader);
    }
}
