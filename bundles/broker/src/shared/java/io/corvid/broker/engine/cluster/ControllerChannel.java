package io.corvid.broker.engine.cluster;

import java.time.Duration;
import java.util.function.Consumer;
import org.apache.kafka.clients.ClientResponse;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.requests.AbstractRequest;

/** Kafka's own way to the active controller, once it has started. */
public interface ControllerChannel extends AutoCloseable {
    /** Runs one of the two, on the channel's thread. */
    void send(AbstractRequest.Builder<?> request, Consumer<ClientResponse> onResponse, Runnable onTimeout);

    @Override
    void close() throws InterruptedException;

    /** Opens one, which gives each request so long. */
    interface Opener {
        ControllerChannel open(Metrics metrics, Duration limit);
    }
}
