package io.corvid.http;

import io.corvid.api.http.HttpRoute;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Finds the route of a path. It is thread-safe. */
final class Routes {
    record Mount(String path, HttpRoute route, boolean isPublic) {
        boolean covers(String requested) {
            return requested.equals(path) || requested.startsWith(path + "/");
        }
    }

    private final List<Mount> mounts = new CopyOnWriteArrayList<>();

    /** Whether a route's service has this property, and it is true. */
    static boolean has(Map<String, ?> properties, String flag) {
        return Boolean.parseBoolean(String.valueOf(properties.get(flag)));
    }

    void add(String path, HttpRoute route, boolean isPublic) {
        mounts.add(new Mount(path.endsWith("/") ? path.substring(0, path.length() - 1) : path, route, isPublic));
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
