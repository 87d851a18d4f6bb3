package io.corvid.cli;

import io.corvid.boot.DataDirectory;
import io.corvid.boot.Installation;
import io.corvid.boot.SocketWitness;
import java.util.Map;
import org.osgi.framework.Constants;

/** How Felix and the libraries that read system properties are set up. */
final class FrameworkSettings {
    private FrameworkSettings() {}

    static Map<String, String> of(DataDirectory data) {
        return Map.ofEntries(
                // The platform rebuilds the framework from its own state, so no upgrade meets a stale cache.
                Map.entry(Constants.FRAMEWORK_STORAGE, data.cache().toString()),
                Map.entry(Constants.FRAMEWORK_STORAGE_CLEAN, Constants.FRAMEWORK_STORAGE_CLEAN_ONFIRSTINIT),
                Map.entry(Constants.FRAMEWORK_BEGINNING_STARTLEVEL, "2"),
                // A replacement is examined beside the bundle that it replaces.
                Map.entry(Constants.FRAMEWORK_BSNVERSION, Constants.FRAMEWORK_BSNVERSION_MULTIPLE),
                Map.entry(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, "io.corvid.boot;version=1.0.0"),
                // Kafka and Netty name the JDK's own classes, such as Kerberos's, by reflection.
                Map.entry(Constants.FRAMEWORK_BOOTDELEGATION, "sun.*,com.sun.*,jdk.*"),
                Map.entry(Constants.FRAMEWORK_BUNDLE_PARENT, Constants.FRAMEWORK_BUNDLE_PARENT_EXT),
                Map.entry("felix.bootdelegation.implicit", "false"),
                Map.entry("felix.service.urlhandlers", "false"),
                // Settings may be secret, and must not reach the cache.
                Map.entry("felix.cm.pm", "memory"),
                Map.entry("ds.delayed.keepInstances", "true"),
                // The platform reports failures; these would print stack traces on the console.
                Map.entry("felix.log.level", "0"),
                Map.entry("ds.log.enabled", "false"));
    }

    /** Defaults, which the user's own {@code -D} options override. */
    static Map<String, String> systemProperties(Installation installation, DataDirectory data) {
        return Map.of(
                "corvid.logs",
                data.logs().toString(),
                "log4j2.configurationFile",
                installation.loggingConfigFile().toUri().toString(),
                "java.nio.channels.spi.SelectorProvider",
                SocketWitness.class.getName(),
                // One context for all bundles, so that Kafka's dynamic log levels reach every logger.
                "log4j2.contextSelector",
                "org.apache.logging.log4j.core.selector.BasicContextSelector",
                // Else Log4j would look for that class through whichever thread logs first.
                "log4j.ignoreTCL",
                "true",
                "log4j2.logEventFactory",
                "io.corvid.logging.RedactingEvents",
                "log4j2.shutdownHookEnabled",
                "false",
                // Thread-local messages and flight recorder events would pin replaced bundles.
                "log4j2.enableThreadlocals",
                "false",
                "io.netty.jfr.enabled",
                "false",
                // It records a stack trace for a sample of buffers. The tests turn it on for all.
                "io.netty.leakDetection.level",
                "disabled");
    }
}
