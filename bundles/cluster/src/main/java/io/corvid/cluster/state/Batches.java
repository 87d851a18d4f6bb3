package io.corvid.cluster.state;

import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts work into pieces of a size that one request can carry. */
public final class Batches {
    private Batches() {}

    public static <T> List<List<T>> of(Collection<T> items, int size) {
        List<T> all = List.copyOf(items);
        return IntStream.iterate(0, from -> from < all.size(), from -> from + size)
                .mapToObj(from -> all.subList(from, Math.min(all.size(), from + size)))
                .toList();
    }
}
