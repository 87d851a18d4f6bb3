package io.corvid.broker.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.kafka.KafkaRuntime;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import kafka.server.KafkaConfig;
import org.junit.jupiter.api.Test;
import org.osgi.framework.BundleContext;

class EngineTest {
    @Test
    void aStopAfterARefusedStartWaitsForThePreload() throws Exception {
        CompletableFuture<Void> preloaded = new CompletableFuture<>();
        BundleContext context = idle(BundleContext.class);
        Engine engine = new Engine(
                Map.of(),
                null,
                new RefusingCore(preloaded),
                new Surroundings(idle(KafkaRuntime.class), null, null, null, new Publications(context), "", Map.of()));
        FutureTask<Void> stop = new FutureTask<>(() -> {
            engine.stop();
            return null;
        });

        engine.start(context);
        new Thread(stop).start();
        try {
            assertThatThrownBy(() -> stop.get(500, MILLISECONDS)).isInstanceOf(TimeoutException.class);
        } finally {
            preloaded.complete(null);
        }

        stop.get(60, SECONDS);
        assertThat(engine.health()).hasToString("FAILED: Refused.");
    }

    private static <T> T idle(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> null));
    }

    private record RefusingCore(CompletableFuture<Void> preloaded) implements Core {
        @Override
        public void preload(Map<String, String> settings) {
            preloaded.join();
        }

        @Override
        public Map<String, String> complete(Map<String, String> given) throws StartRefused {
            throw new StartRefused("Refused.");
        }

        @Override
        public void check(KafkaConfig config) {
            throw new AssertionError("The start went on");
        }

        @Override
        public Running assemble(KafkaConfig config, Surroundings around, Credentials credentials, OwnConnections own) {
            throw new AssertionError("The start went on");
        }
    }
}
