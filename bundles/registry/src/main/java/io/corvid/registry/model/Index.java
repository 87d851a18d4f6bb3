package io.corvid.registry.model;

import java.util.Map;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** Finds versions by something that several may share, in the order of their places. */
final class Index<K extends Comparable<K>> {
    private static final Subject FIRST = Subject.scope("");

    private record Entry<K extends Comparable<K>>(K key, Place place) implements Comparable<Entry<K>> {
        @Override
        public int compareTo(Entry<K> other) {
            int byKey = key.compareTo(other.key);
            return byKey != 0 ? byKey : place.compareTo(other.place);
        }
    }

    private final ConcurrentNavigableMap<Entry<K>, Version> entries = new ConcurrentSkipListMap<>();

    void put(K key, Version version) {
        entries.put(new Entry<>(key, version.place()), version);
    }

    /** Does nothing if the place has been given to another version under the same key. */
    void remove(K key, Version version) {
        entries.remove(new Entry<>(key, version.place()), version);
    }

    Stream<Version> find(K key) {
        return from(key, FIRST);
    }

    /** Those of a subject, or of all subjects in a scope. */
    Stream<Version> find(K key, Subject within) {
        return from(key, within).takeWhile(version -> Catalog.covers(within, version));
    }

    private Stream<Version> from(K key, Subject first) {
        return entries.tailMap(new Entry<>(key, new Place(first, Integer.MIN_VALUE))).entrySet().stream()
                .takeWhile(entry -> entry.getKey().key().equals(key))
                .map(Map.Entry::getValue);
    }
}
