package io.corvid.kafka;

import java.net.URL;
import java.util.List;
import java.util.function.Supplier;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Kafka finds serializers, login modules and callback handlers by name, through the thread's context class loader,
 * which in a bundle knows none of them. Create every Kafka client through this service:
 *
 * <pre>{@code
 * producer = runtime.call(MyPlugin.class, () -> new KafkaProducer<>(settings));
 * }</pre>
 *
 * <p>Referring to it also makes a component stop before Kafka's classes are replaced. It is thread-safe.
 */
@ProviderType
public interface KafkaRuntime {
    /** A class loader that tries Kafka, then {@code libs/}, then the caller's bundle. */
    ClassLoader contextLoader(Class<?> caller);

    /** Runs the action under {@link #contextLoader}, which the threads that it starts inherit. */
    default <T> T call(Class<?> caller, Supplier<T> action) {
        return FallbackLoader.under(contextLoader(caller), action);
    }

    /** The jars of {@code libs/}, as they were when Kafka's classes were loaded. */
    List<URL> libraries();
}
