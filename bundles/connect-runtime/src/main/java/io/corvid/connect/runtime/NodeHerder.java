package io.corvid.connect.runtime;

import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.connect.runtime.distributed.DistributedHerder;
import org.apache.kafka.connect.runtime.rest.RestClient;
import org.jspecify.annotations.Nullable;

/** Kafka's herder, which keeps the error that ended it. A stock one only logs that, and ends the process. */
public class NodeHerder extends DistributedHerder {
    private volatile @Nullable Throwable failure;

    /**
     * @param restClient forwards requests to the leader; a worker with no REST server has none
     * @param restNamespace the path below {@code restUrl} at which it takes requests from other workers
     */
    public NodeHerder(WorkerParts parts, String restUrl, @Nullable RestClient restClient, List<String> restNamespace) {
        super(
                parts.config(),
                Time.SYSTEM,
                parts.worker(),
                parts.config().kafkaClusterId(),
                parts.statuses(),
                parts.configs(),
                restUrl,
                restClient,
                parts.overrides(),
                restNamespace,
                parts.admin());
    }

    /** Why it has stopped by itself. It then still needs {@link #stop}. */
    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    protected void startServices() {
        watched(this::startStores);
    }

    /** Connects the three stores, and reads their topics to the end. No plugin runs in it. */
    protected void startStores() {
        super.startServices();
    }

    @Override
    public void tick() {
        watched(super::tick);
    }

    private void watched(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            failure = e;
            throw e;
        }
    }
}
