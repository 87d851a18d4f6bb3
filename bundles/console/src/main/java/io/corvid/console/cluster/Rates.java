package io.corvid.console.cluster;

import java.time.Duration;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** How fast offsets grow. Over less than a few seconds, single batches and commits would make that leap about. */
final class Rates<K> {
    private static final Duration SHORTEST = Duration.ofSeconds(4);

    private record Sample<K>(Map<K, Long> offsets, long nanos) {}

    private Sample<K> older = new Sample<>(Map.of(), 0);
    private Sample<K> newer = older;

    /** Returns each key's growth in a second. It is 0 for one that is new, gone, or has gone back. */
    ToDoubleFunction<K> update(Map<K, Long> offsets, long nanos) {
        if (newer.offsets().isEmpty() || nanos - newer.nanos() >= SHORTEST.toNanos()) {
            older = newer;
            newer = new Sample<>(offsets, nanos);
        }
        Sample<K> base = older;
        return key -> {
            Long before = base.offsets().get(key);
            return before == null
                    ? 0
                    : Math.max(0, offsets.getOrDefault(key, before) - before) * 1e9 / (nanos - base.nanos());
        };
    }
}
