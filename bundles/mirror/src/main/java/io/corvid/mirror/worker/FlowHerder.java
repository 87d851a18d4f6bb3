package io.corvid.mirror.worker;

import static java.util.Objects.requireNonNull;

import io.corvid.connect.runtime.NodeHerder;
import io.corvid.connect.runtime.WorkerParts;
import io.corvid.credentials.Causes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.runtime.TargetState;
import org.apache.kafka.connect.runtime.distributed.NotLeaderException;
import org.apache.kafka.connect.runtime.rest.RestClient;
import org.apache.kafka.connect.storage.ClusterConfigState;
import org.jspecify.annotations.Nullable;

/** The herder of one flow. As in MirrorMaker, whichever node leads stores its own file's connectors. */
final class FlowHerder extends NodeHerder {
    private final Map<String, Map<String, String>> connectors;
    private final Map<String, String> refusals = new ConcurrentHashMap<>();
    private volatile boolean leads;

    FlowHerder(
            WorkerParts parts,
            String restUrl,
            @Nullable RestClient restClient,
            List<String> restNamespace,
            Map<String, Map<String, String>> connectors) {
        super(parts, restUrl, restClient, restNamespace);
        this.connectors = connectors;
    }

    boolean leads() {
        return leads;
    }

    /** By connector, why its settings were not stored. */
    Map<String, String> refusals() {
        return Map.copyOf(refusals);
    }

    @Override
    protected void rebalanceSuccess() {
        boolean led = leads;
        leads = isLeader();
        if (leads && !led) {
            refusals.clear();
            connectors.keySet().stream()
                    .filter(name -> !requireNonNull(connectors.get(name)).equals(configState.rawConnectorConfig(name)))
                    .forEach(this::store);
        }
    }

    /** It stores nothing if the state is so already. */
    void setTargetState(String connector, TargetState wanted) {
        ClusterConfigState state = configBackingStore.snapshot();
        if (state.contains(connector) && state.targetState(connector) != wanted) {
            if (wanted == TargetState.PAUSED) {
                pauseConnector(connector);
            } else {
                resumeConnector(connector);
            }
        }
    }

    void store(String connector) {
        putConnectorConfig(connector, connectors.get(connector), true, (failure, stored) -> {
            if (failure == null || failure instanceof NotLeaderException) {
                refusals.remove(connector);
            } else {
                String reason = String.valueOf(failure.getMessage()).replaceAll("\\s*\\R\\s*", " ");
                refusals.put(connector, failure.getCause() == null ? reason : Causes.of(failure));
            }
        });
    }
}
