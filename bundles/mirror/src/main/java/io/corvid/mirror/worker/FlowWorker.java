package io.corvid.mirror.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.connect.runtime.Supervisor;
import io.corvid.connect.runtime.WorkerParts;
import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.config.Defaults;
import io.corvid.mirror.config.FlowSettings;
import io.corvid.mirror.config.MirrorFile;
import io.corvid.transfer.cluster.Topics;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.connect.connector.policy.AllConnectorClientConfigOverridePolicy;
import org.apache.kafka.connect.errors.NotFoundException;
import org.apache.kafka.connect.runtime.AbstractStatus;
import org.apache.kafka.connect.runtime.RestartRequest;
import org.apache.kafka.connect.runtime.TargetState;
import org.apache.kafka.connect.runtime.distributed.DistributedConfig;
import org.apache.kafka.connect.runtime.isolation.Plugins;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorStateInfo;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorStateInfo.AbstractState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a flow's Connect worker on this node. */
public final class FlowWorker implements Supervisor.Running {
    private static final Logger LOG = LoggerFactory.getLogger(FlowWorker.class);

    private static final String CAUSE = "Caused by: ";

    private final FlowHerder herder;
    private final Set<String> connectors;
    private final Runnable leave;

    private FlowWorker(FlowHerder herder, Set<String> connectors, Runnable leave) {
        this.herder = herder;
        this.connectors = connectors;
        this.leave = leave;
    }

    /** It needs the target, and not the source. The thread keeps the plugins' class loader. */
    public static FlowWorker start(Route route, Plugins plugins, InternalRest rest) throws IOException {
        FlowSettings flow = route.settings();
        short replicas = new Topics(route.target()).replicas();
        Map<String, Map<String, String>> connectors =
                new HashMap<>(flow.worker().connectors());
        connectors.replaceAll((name, settings) -> Defaults.withReplicas(settings, replicas));

        plugins.compareAndSwapWithDelegatingLoader();
        DistributedConfig config =
                new DistributedConfig(Defaults.withReplicas(flow.worker().worker(), replicas));
        String id = rest.authority().orElseGet(() -> UUID.randomUUID().toString()) + "/" + flow.name();
        // Whoever writes the file chooses the credentials anyway.
        WorkerParts parts = WorkerParts.assemble(config, id, plugins, new AllConnectorClientConfigOverridePolicy());
        List<String> namespace =
                List.of(URLEncoder.encode(flow.source(), UTF_8), URLEncoder.encode(flow.target(), UTF_8));
        FlowHerder herder = new FlowHerder(parts, rest.url(), rest.client(), namespace, connectors);
        herder.start();
        return new FlowWorker(herder, connectors.keySet(), rest.serve(flow, herder));
    }

    public boolean leads() {
        return herder.leads();
    }

    @Override
    public boolean serves() {
        return herder.isReady();
    }

    @Override
    public Optional<Throwable> failure() {
        return herder.failure();
    }

    /** By connector, why it or one of its tasks has failed, on whichever node. */
    public Map<String, String> failures() {
        Map<String, String> failures = new TreeMap<>(herder.refusals());
        for (String connector : connectors) {
            states(connector)
                    .filter(state -> AbstractStatus.State.FAILED.name().equals(state.state()))
                    .findFirst()
                    .ifPresent(state -> failures.put(connector, rootCause(String.valueOf(state.trace()))));
        }
        return failures;
    }

    private Stream<AbstractState> states(String connector) {
        try {
            ConnectorStateInfo status = herder.connectorStatus(connector);
            return Stream.concat(Stream.of(status.connector()), status.tasks().stream());
        } catch (NotFoundException notYetStarted) {
            return Stream.empty();
        }
    }

    private static String rootCause(String trace) {
        String line = trace.lines()
                .filter(each -> each.startsWith(CAUSE))
                .reduce((outer, inner) -> inner)
                .map(each -> each.substring(CAUSE.length()))
                .orElseGet(() -> trace.lines().findFirst().orElse(""));
        return line.replaceFirst("^(\\w+\\.)+(?=\\w+:)", "");
    }

    /** Only the leader can. Connect itself never restarts what has failed. */
    public void revive(String connector) {
        if (herder.refusals().containsKey(connector)) {
            herder.store(connector);
        } else {
            restart(connector, true);
        }
    }

    /** Connect keeps this state in its own topic, for every node. Only the leader can set it. */
    public void holdRecords(boolean paused) {
        herder.setTargetState(MirrorFile.RECORDS, paused ? TargetState.PAUSED : TargetState.STARTED);
    }

    /** Only the leader can. */
    public void restart() {
        connectors.forEach(connector -> restart(connector, false));
    }

    private void restart(String connector, boolean onlyFailed) {
        herder.restartConnectorAndTasks(
                new RestartRequest(connector, onlyFailed, true),
                (failure, state) -> LOG.debug("A restart of {} was asked for", connector, failure));
    }

    @Override
    public void close() {
        leave.run();
        herder.stop();
    }
}
