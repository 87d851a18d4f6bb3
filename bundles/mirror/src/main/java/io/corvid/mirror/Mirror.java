package io.corvid.mirror;

import static java.util.stream.Collectors.joining;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.command.CommandException;
import io.corvid.api.health.Health;
import io.corvid.api.secret.Secrets;
import io.corvid.connect.runtime.ClassPath;
import io.corvid.connect.runtime.NodePlugins;
import io.corvid.credentials.config.PropertiesFile;
import io.corvid.mirror.config.FileSecrets;
import io.corvid.mirror.config.MirrorFile;
import io.corvid.mirror.config.Resolution;
import io.corvid.mirror.flow.Flow;
import io.corvid.mirror.guard.OwnNode;
import io.corvid.mirror.worker.InternalRest;
import io.corvid.mirror.worker.RecordsConnector;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.connect.runtime.isolation.ClassLoaderFactory;
import org.apache.kafka.connect.runtime.isolation.LoaderSwap;
import org.apache.kafka.connect.runtime.isolation.Plugins;

/** The flows of one file. It is thread-safe. */
final class Mirror {
    /** Less than the broker waits for its users to let go. */
    private static final Duration STOP_LIMIT = Duration.ofSeconds(15);

    /** After this the node is ready without it, since a cluster that is gone must not keep a standby from starting. */
    private static final Duration START_LIMIT = Duration.ofSeconds(20);

    private static final int FAULTS_IN_HEALTH = 3;

    private final List<Flow> flows;
    private final List<String> advice;
    private final InternalRest rest;
    private volatile boolean running;
    private volatile long startedNanos = System.nanoTime();

    private Mirror(List<Flow> flows, List<String> advice, InternalRest rest) {
        this.flows = flows;
        this.advice = advice;
        this.rest = rest;
    }

    /** It asks no cluster. What is wrong with the file comes as one of Kafka's exceptions, too. */
    static Mirror read(
            Path path,
            Set<String> targets,
            ClassPath classPath,
            Secrets secrets,
            Supplier<Optional<OwnNode>> node,
            AuditLog audit)
            throws CommandException, IOException {
        Map<String, String> written = MirrorFile.withPlainSpaces(PropertiesFile.read(path));
        secrets.checkForClear(path, written);
        Plugins plugins = new NodePlugins(pluginSettings(written), classPath, new ClassLoaderFactory());
        try (LoaderSwap swap = plugins.withClassLoader(plugins.delegatingLoader())) {
            MirrorFile file = MirrorFile.of(written, Resolution.of(written, secrets), targets, RecordsConnector.class);
            FileSecrets.serve(file.secrets());
            InternalRest rest = new InternalRest(file.stock());
            Flow.Surroundings around = new Flow.Surroundings(classPath, plugins, rest, node, audit);
            return new Mirror(
                    file.flows().stream().map(flow -> new Flow(flow, around)).toList(), file.advice(), rest);
        }
    }

    /** A stock MirrorMaker scans once for each flow, with that target's path. */
    private static Map<String, String> pluginSettings(Map<String, String> file) {
        String path = file.entrySet().stream()
                .filter(setting -> setting.getKey().matches("(.*\\.)?plugin\\.path"))
                .map(Map.Entry::getValue)
                .distinct()
                .collect(joining(","));
        return path.isEmpty() ? Map.of() : Map.of("plugin.path", path);
    }

    List<Flow> flows() {
        return flows;
    }

    List<String> advice() {
        return advice;
    }

    synchronized void start() {
        if (!running) {
            running = true;
            startedNanos = System.nanoTime();
            flows.forEach(Flow::start);
        }
    }

    synchronized void stop() {
        running = false;
        flows.forEach(Flow::requestStop);
        long deadline = System.nanoTime() + STOP_LIMIT.toNanos();
        flows.forEach(flow -> flow.awaitStop(Duration.ofNanos(deadline - System.nanoTime())));
    }

    /** A flow at fault leaves the node ready: its broker is needed most when the source is gone. */
    Health health() {
        List<Flow> enabled =
                flows.stream().filter(flow -> flow.settings().enabled()).toList();
        String names = enabled.stream().map(flow -> flow.settings().name()).collect(joining(", "));
        if (!running
                || (enabled.stream().anyMatch(Flow::isStarting)
                        && System.nanoTime() - startedNanos < START_LIMIT.toNanos())) {
            return Health.starting("Starting " + names);
        }
        String faults = enabled.stream()
                .flatMap(flow ->
                        flow.faults().stream().map(fault -> flow.settings().name() + ": " + fault))
                .limit(FAULTS_IN_HEALTH)
                .collect(joining(" "));
        return faults.isEmpty() ? Health.ready("Mirroring " + names + ".") : Health.degraded(faults);
    }

    void close() {
        stop();
        flows.forEach(Flow::close);
        rest.close();
    }
}
