package io.corvid.platform;

import static java.util.stream.Collectors.toSet;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** How often each bundle was installed, replaced, restarted or removed, by how that ended. It is thread-safe. */
final class SwapCounts {
    private record Key(String bundle, boolean kept) {}

    private final Map<Key, Long> counts = new ConcurrentHashMap<>();

    void add(Set<String> bundles, boolean kept) {
        bundles.forEach(bundle -> counts.merge(new Key(bundle, kept), 1L, Long::sum));
    }

    long of(String bundle, boolean kept) {
        return counts.getOrDefault(new Key(bundle, kept), 0L);
    }

    Set<String> bundles() {
        return counts.keySet().stream().map(Key::bundle).collect(toSet());
    }
}
