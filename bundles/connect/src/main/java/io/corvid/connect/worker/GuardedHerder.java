package io.corvid.connect.worker;

import io.corvid.connect.plugin.LivePlugins;
import io.corvid.connect.runtime.NodeHerder;
import io.corvid.connect.runtime.WorkerParts;
import io.corvid.connect.secret.ClearPasswords;
import io.corvid.connect.secret.ConnectorSecrets;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.connect.runtime.AbstractHerder;
import org.apache.kafka.connect.runtime.AbstractStatus;
import org.apache.kafka.connect.runtime.CachedConnectors;
import org.apache.kafka.connect.runtime.ConnectorConfig;
import org.apache.kafka.connect.runtime.ConnectorStatus;
import org.apache.kafka.connect.runtime.RestartRequest;
import org.apache.kafka.connect.runtime.rest.RestClient;
import org.apache.kafka.connect.runtime.rest.entities.ConfigInfos;
import org.apache.kafka.connect.storage.ClusterConfigState;
import org.apache.kafka.connect.util.Callback;
import org.apache.kafka.connect.util.ConnectorTaskId;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Kafka's herder, which here keeps secrets to itself and can move its connectors to new code or new secrets. */
final class GuardedHerder extends NodeHerder {
    private static final Logger LOG = LoggerFactory.getLogger(GuardedHerder.class);

    private final String workerId;
    private final LivePlugins plugins;
    private final ConnectorSecrets secrets;
    private final ClearPasswords passwords;
    private final Identity identity;
    private final Executor background;

    /** {@code background} is for what may wait for a provider of secrets. */
    GuardedHerder(
            WorkerParts parts,
            String url,
            RestClient forwarder,
            ConnectorSecrets secrets,
            ClearPasswords passwords,
            Identity identity,
            Executor background) {
        super(parts, url, forwarder, List.of());
        workerId = parts.worker().workerId();
        plugins = (LivePlugins) parts.worker().getPlugins();
        this.secrets = secrets;
        this.passwords = passwords;
        this.identity = identity;
        this.background = background;
    }

    @Override
    protected void startStores() {
        identity.run(super::startStores);
    }

    @Override
    public void tick() {
        Thread.currentThread().setContextClassLoader(plugins.context());
        super.tick();
    }

    @Override
    public void validateConnectorConfig(Map<String, String> given, Callback<ConfigInfos> callback, boolean log) {
        Redaction redaction = new Redaction(passwords, given);
        CompletableFuture.supplyAsync(() -> secrets.resolve(null, given), background)
                .thenAccept(resolved -> {
                    if (resolved.faults().isEmpty()) {
                        super.validateConnectorConfig(
                                new HashMap<>(resolved.values()),
                                callback.chainStaging((error, result) -> callback.onCompletion(
                                        error, error == null ? redaction.of(result, resolved.values()) : null)),
                                log);
                    } else {
                        callback.onCompletion(null, redaction.refusal(resolved.faults()));
                    }
                })
                .exceptionally(failure -> {
                    callback.onCompletion(failure, null);
                    return null;
                });
    }

    @Override
    public void onFailure(String connector, Throwable cause) {
        super.onFailure(connector, redacted(connector, cause));
    }

    @Override
    public void onFailure(ConnectorTaskId task, Throwable cause) {
        super.onFailure(task, redacted(task.connector(), cause));
    }

    private Throwable redacted(String connector, Throwable failure) {
        Map<String, String> given = configBackingStore.snapshot().rawConnectorConfig(connector);
        return new Redaction(passwords, given == null ? Map.of() : given).of(failure);
    }

    /**
     * When a provider's secret expires, Connect restarts the connector, and its tasks if they got another value. But it
     * works out what they got only when it is first asked, by which time that is the new one.
     */
    @Override
    protected void rebalanceSuccess() {
        ClusterConfigState state = configState;
        for (String connector : state.connectors()) {
            try {
                if (secrets.usesProviders(state.rawConnectorConfig(connector))) {
                    state.appliedConnectorConfig(connector);
                }
            } catch (KafkaException e) {
                LOG.debug("The secrets of {} cannot be had", connector, e);
            }
        }
    }

    /** Runs the action on the herder's thread, between rebalances. */
    CompletableFuture<@Nullable Void> inTurn(Runnable action) {
        CompletableFuture<@Nullable Void> turn = new CompletableFuture<>();
        CompletableFuture<@Nullable Void> done = turn.thenRun(action);
        healthCheck((error, nothing) -> {
            if (error == null) {
                turn.complete(null);
            } else {
                turn.completeExceptionally(error);
            }
        });
        return done;
    }

    /** Stops this worker's share of these connectors. Call it {@link #inTurn}. */
    void stopHere(Set<String> names) {
        worker.stopAndAwaitTasks(worker.taskIds().stream()
                .filter(task -> names.contains(task.connector()))
                .toList());
        worker.stopAndAwaitConnectors(
                worker.connectorNames().stream().filter(names::contains).toList());
    }

    /** Restarts this worker's share of a connector. Call it {@link #inTurn}. */
    void restartHere(String connector) {
        Thread.currentThread().setContextClassLoader(plugins.context());
        if (!configState.contains(connector)) {
            return;
        }
        try {
            plugins.connectorClass(configState.connectorConfig(connector).get(ConnectorConfig.CONNECTOR_CLASS_CONFIG));
        } catch (KafkaException e) {
            failHere(connector, e);
            return;
        }
        doRestartConnectorAndTasks(new RestartRequest(connector, false, true));
    }

    /** Kafka's restart would leave tasks that lack their class or a secret in the state RESTARTING for good. */
    private void failHere(String connector, KafkaException cause) {
        stopHere(Set.of(connector));
        ConnectorStatus own = statusBackingStore.get(connector);
        if (own != null && own.workerId().equals(workerId)) {
            onFailure(connector, cause);
        }
        statusBackingStore.getAll(connector).stream()
                .filter(task -> task.workerId().equals(workerId))
                .forEach(task -> onFailure(task.id(), cause));
    }

    Set<String> having(Predicate<Map<String, String>> settings) {
        ClusterConfigState state = configBackingStore.snapshot();
        Set<String> names = new TreeSet<>(state.connectors());
        names.removeIf(name -> !settings.test(state.rawConnectorConfig(name)));
        return names;
    }

    /** The connectors that have failed, or have a task that has. */
    List<String> failed() {
        return connectors().stream()
                .filter(name -> isFailed(statusBackingStore.get(name))
                        || statusBackingStore.getAll(name).stream().anyMatch(GuardedHerder::isFailed))
                .sorted()
                .toList();
    }

    private static boolean isFailed(@Nullable AbstractStatus<?> status) {
        return status != null && status.state() == AbstractStatus.State.FAILED;
    }

    /** Connect keeps an instance of each connector class, and each name that it did not find, with no way to ask. */
    void forgetPlugins() {
        plugins.renew();
        try {
            Object cache = open(AbstractHerder.class.getDeclaredField("cachedConnectors"))
                    .get(this);
            for (Field field : CachedConnectors.class.getDeclaredFields()) {
                if (open(field).get(cache) instanceof Map<?, ?> remembered) {
                    remembered.clear();
                }
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Connect's cache of connectors has changed", e);
        }
    }

    private static Field open(Field field) {
        field.setAccessible(true);
        return field;
    }
}
