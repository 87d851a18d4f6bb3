package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** Registers new schemas on several registries at once, and remembers each id that one of them acknowledged. */
public final class RegistrationLoad implements AutoCloseable {
    private static final int CLIENTS_EACH = 2;
    private static final int SUBJECTS = 3;
    private static final int PROGRESS = 3;

    public record Acknowledged(Registry by, String subject, String schema, int id) {}

    private final Queue<Acknowledged> acknowledged = new ConcurrentLinkedQueue<>();
    private final AtomicInteger numbers = new AtomicInteger();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Future<?>> clients = new ArrayList<>();
    private volatile boolean stopped;

    public RegistrationLoad(List<Registry> registries) {
        for (int i = 0; i < CLIENTS_EACH; i++) {
            registries.forEach(registry -> clients.add(threads.submit(() -> keepRegistering(registry))));
        }
    }

    /** Each number gives another schema, and all are compatible. The text is canonical. */
    public static String schema(int number) {
        return "{\"type\":\"record\",\"name\":\"R\",\"fields\":[{\"name\":\"f%d\",\"type\":\"int\",\"default\":0}]}"
                .formatted(number);
    }

    /** Waits until each of these has acknowledged some more. */
    public void awaitProgress(List<Registry> registries) {
        Map<Registry, Long> before = registries.stream().collect(Collectors.toMap(each -> each, this::count));
        Poll.eventually()
                .untilAsserted(() -> assertThat(registries)
                        .allSatisfy(each -> assertThat(count(each))
                                .as(each.url())
                                .isGreaterThanOrEqualTo(before.get(each) + PROGRESS)));
    }

    /** Waits for the requests under way, and fails if any was refused for good. */
    public List<Acknowledged> finish() {
        stopped = true;
        clients.forEach(client -> Unchecked.get(client::get));
        return List.copyOf(acknowledged);
    }

    private long count(Registry registry) {
        return acknowledged.stream().filter(each -> each.by() == registry).count();
    }

    private void keepRegistering(Registry registry) {
        while (!stopped) {
            // Two requests in a row have one schema, so that nodes also race to give the same text an id.
            int number = numbers.getAndIncrement();
            String subject = "load-" + number % SUBJECTS;
            Poll.eventually().forever().until(() -> stopped || register(registry, subject, schema(number / 2)));
        }
    }

    private boolean register(Registry registry, String subject, String schema) {
        Registry.Answer answer;
        try {
            answer = registry.offer(subject, Map.of("schema", schema));
        } catch (RuntimeException unreachable) {
            return false;
        }
        return answer.status() < 500
                && acknowledged.add(new Acknowledged(
                        registry, subject, schema, answer.ok().get("id").asInt()));
    }

    @Override
    public void close() {
        stopped = true;
        threads.shutdownNow();
    }
}
