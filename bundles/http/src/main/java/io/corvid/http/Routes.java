package io.corvid.http;

import io.corvid.api.http.HttpRoute;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Finds the route of a path. It is thread-safe. */
final class Routes {
    record Mount(String path, HttpRoute route, boolean isPublic, boolean isExact) {
        boolean covers(String requested) {
            return requested.equals(path)
                    || (isExact ? requested.equals(path + "/") : requested.startsWith(path + "/"));
        }
    }

    private final List<Mount> mounts = new CopyOnWriteArrayList<>();

    /** Mounts a service that is meant for this kind of listener. A listener for peers has no public routes. */
    void offer(HttpRoute route, Map<String, ?> properties, boolean forPeers) {
        if (properties.get(HttpRoute.PATH) instanceof String path
                && has(properties, HttpRoute.PEERS) == forPeers
                && !properties.containsKey(HttpRoute.LISTENER)) {
            mount(path, route, !forPeers && has(properties, HttpRoute.PUBLIC), has(properties, HttpRoute.EXACT));
        }
    }

    private static boolean has(Map<String, ?> properties, String flag) {
        return Boolean.parseBoolean(String.valueOf(properties.get(flag)));
    }

    void add(String path, HttpRoute route, boolean isPublic) {
        mount(path, route, isPublic, false);
    }

    private void mount(String path, HttpRoute route, boolean isPublic, boolean isExact) {
        mounts.add(
                new Mount(path.endsWith("/") ? path.substring(0, path.length() - 1) : path, route, isPublic, isExact));
    }

    void remove(HttpRoute route) {
        mounts.removeIf(mount -> mount.route().equals(route));
    }

    Optional<Mount> find(String path) {
        return mounts.stream()
                .filter(mount -> mount.covers(path))
                .reduce((best, next) -> next.path().length() > best.path().length() ? next : best);
    }
}
