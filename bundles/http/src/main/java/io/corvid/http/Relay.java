package io.corvid.http;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Hands each request of a listener to its route, and carries it over the time in which that is being replaced. */
final class Relay implements HttpRoute {
    static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(30);

    private final Routes routes = new Routes();
    private final List<HttpRoute> running = new ArrayList<>();

    synchronized void add(String path, HttpRoute route) {
        routes.add(path, route, false);
        notifyAll();
    }

    /** Returns, and so lets the route's bundle stop, when its calls have ended. */
    synchronized void remove(HttpRoute route) {
        routes.remove(route);
        waitUntil(() -> !running.contains(route), DRAIN_LIMIT);
    }

    @Override
    public HttpResponse handle(HttpRequest request) throws IOException {
        HttpRoute route = enter(request.path());
        if (route == null) {
            return Refusals.JSON
                    .of(503, "The service is not ready. The node's status says why.")
                    .withHeader("retry-after", "1");
        }
        try {
            return route.handle(request);
        } finally {
            leave(route);
        }
    }

    private synchronized @Nullable HttpRoute enter(String path) {
        waitUntil(() -> routes.find(path).isPresent(), PATIENCE);
        Optional<HttpRoute> route = routes.find(path).map(Routes.Mount::route);
        route.ifPresent(running::add);
        return route.orElse(null);
    }

    private synchronized void leave(HttpRoute route) {
        running.remove(route);
        notifyAll();
    }

    private void waitUntil(BooleanSupplier condition, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            while (!condition.getAsBoolean() && deadline - System.nanoTime() > 0) {
                NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
