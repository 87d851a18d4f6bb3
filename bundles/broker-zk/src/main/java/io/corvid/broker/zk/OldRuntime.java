package io.corvid.broker.zk;

import static java.util.Objects.requireNonNullElse;

import com.yammer.metrics.core.MetricsRegistry;
import io.corvid.kafka.FallbackLoader;
import io.corvid.kafka.KafkaRuntime;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.Security;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.security.oauthbearer.internals.OAuthBearerSaslClientProvider;
import org.apache.kafka.common.security.oauthbearer.internals.OAuthBearerSaslServerProvider;
import org.apache.kafka.common.security.plain.internals.PlainSaslServerProvider;
import org.apache.kafka.common.security.scram.internals.ScramSaslClientProvider;
import org.apache.kafka.common.security.scram.internals.ScramSaslServerProvider;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.server.metrics.KafkaYammerMetrics;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This bundle's own Kafka with the jars of {@code libs/}, and what it keeps in the JVM while it runs. */
final class OldRuntime implements KafkaRuntime, Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(OldRuntime.class);
    private static final ClassLoader KAFKA = OldRuntime.class.getClassLoader();

    private final URLClassLoader libs;

    OldRuntime(List<URL> libraries) {
        libs = new URLClassLoader(
                "libs", libraries.toArray(URL[]::new), new FallbackLoader(ClassLoader.getPlatformClassLoader(), KAFKA));
        Exit.setShutdownHookAdder((name, hook) -> {});
        Exit.setExitProcedure(OldRuntime::halt);
        Exit.setHaltProcedure(OldRuntime::halt);
        claimLogins();
    }

    /** A broker that outlived its fatal error would answer Metadata and store nothing. */
    private static void halt(int status, @Nullable String message) {
        LOG.error("Kafka met a fatal error, and the node halts: {}", requireNonNullElse(message, "see server.log"));
        Runtime.getRuntime().halt(status);
    }

    /**
     * The JVM has one provider of a name. The node's newer clients can use these, but this server cannot use theirs.
     */
    private static void claimLogins() {
        removeProviders(loader -> true);
        PlainSaslServerProvider.initialize();
        ScramSaslClientProvider.initialize();
        ScramSaslServerProvider.initialize();
        OAuthBearerSaslClientProvider.initialize();
        OAuthBearerSaslServerProvider.initialize();
    }

    private static void removeProviders(Predicate<ClassLoader> loadedBy) {
        Stream.of(Security.getProviders())
                .filter(provider -> provider.getClass().getName().startsWith("org.apache.kafka."))
                .filter(provider -> loadedBy.test(provider.getClass().getClassLoader()))
                .forEach(provider -> Security.removeProvider(provider.getName()));
    }

    @Override
    public ClassLoader contextLoader(Class<?> caller) {
        return libs;
    }

    @Override
    public List<URL> libraries() {
        return List.of(libs.getURLs());
    }

    /** The classes may serve again, after a change of settings, so the registry is emptied and stays usable. */
    @Override
    public void close() throws IOException {
        try (libs) {
            MetricsRegistry registry = KafkaYammerMetrics.defaultRegistry();
            Set.copyOf(registry.allMetrics().keySet()).forEach(registry::removeMetric);
            registry.shutdown();
            removeProviders(KAFKA::equals);
        }
    }
}
