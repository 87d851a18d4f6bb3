package io.corvid.connect.runtime;

import org.osgi.annotation.versioning.ProviderType;

/** Referring to this makes a component stop before Connect's or Kafka's classes are replaced. It is thread-safe. */
@ProviderType
public interface ConnectRuntime {
    /** What a stock worker has on its class path, and then the caller's bundle. */
    ClassPath classPath(Class<?> caller);
}
