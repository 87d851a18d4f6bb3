package io.corvid.http;

import io.corvid.api.http.HttpRoute;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Finds the route of a path. It is thread-safe. */
final class Routes {
    private record Mount(String path, HttpRoute route) {
        boolean covers(String requested) {
            return requested.equals(path) || requested.startsWith(path + "/");
        }
    }

    private final List<Mount> mounts = new CopyOnWriteArrayList<>();

    void add(String path, HttpRoute route) {
        mounts.add(new Mount(path.endsWith("/") ? path.substring(0, path.length() - 1) : path, route));
    }

    void remove(HttpRoute route) {
        mounts.removeIf(mount -> mount.route().equals(route));
    }

    Optional<HttpRoute> find(String path) {
        return mounts.stream()
                .filter(mount -> mount.covers(path))
                .reduce((best, next) -> next.path().length() > best.path().length() ? next : best)
                .map(Mount::route);
    }
}
