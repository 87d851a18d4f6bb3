package io.corvid.serde.schema;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Keeps the values that were used last. A value loads outside the lock, so that a slow one holds no other up. */
final class Cache<K, V> {
    static final long FOR_EVER = Long.MAX_VALUE;

    private record Loaded<V>(V value, long atNanos) {}

    private final Map<K, Loaded<V>> values = new LinkedHashMap<>(16, 0.75f, true);
    private final int capacity;
    private final long lifeNanos;

    Cache(int capacity, long lifeNanos) {
        this.capacity = capacity;
        this.lifeNanos = lifeNanos;
    }

    V get(K key, Supplier<V> loader) {
        synchronized (values) {
            Loaded<V> known = values.get(key);
            if (known != null && (lifeNanos == FOR_EVER || System.nanoTime() - known.atNanos() < lifeNanos)) {
                return known.value();
            }
        }
        V value = loader.get();
        synchronized (values) {
            values.put(key, new Loaded<>(value, System.nanoTime()));
            if (values.size() > capacity) {
                values.remove(values.keySet().iterator().next());
            }
        }
        return value;
    }
}
