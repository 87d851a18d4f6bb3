package io.corvid.remote;

import io.corvid.credentials.node.ClientSettings;
import io.corvid.kafka.KafkaRuntime;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;

/** Makes Kafka clients from {@code corvid.client.*}. */
record Clients(KafkaRuntime kafka, ClientSettings settings) {
    /** For each call of an admin client. */
    static final Duration LIMIT = Duration.ofSeconds(10);

    <T> T connect(Function<Map<String, Object>, T> factory) throws IOException {
        Map<String, Object> connection = settings.copy();
        return kafka.call(Clients.class, () -> factory.apply(connection));
    }

    Admin admin() throws IOException {
        int millis = (int) LIMIT.toMillis();
        return connect(connection -> {
            connection.putAll(Map.of(
                    "client.id",
                    "corvid-remote",
                    "request.timeout.ms",
                    millis / 2,
                    "default.api.timeout.ms",
                    millis,
                    "enable.metrics.push",
                    false));
            return Admin.create(connection);
        });
    }

    /** Throws what the call failed with, as Kafka's other clients do. */
    static <T> T await(KafkaFuture<T> call) throws InterruptedException {
        try {
            return call.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException failure ? failure : new KafkaException(e.getCause());
        }
    }
}
