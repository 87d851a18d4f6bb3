package io.corvid.s3.tiered;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * The chunks that were last used, and those on their way. A cache that weighs how often an entry is used would drop
 * what has been read ahead, which nobody has used yet. It is thread-safe.
 */
final class ChunkCache {
    private record Place(Uuid segment, int index) {}

    /** @param window how many chunks were being read ahead when it was asked for */
    record Chunk(Uuid segment, int index, int window, CompletableFuture<Slab> bytes) {}

    private final int capacity;
    private final Map<Place, Chunk> chunks = new LinkedHashMap<>(16, 0.75f, true);
    private final Deque<byte[]> spare = new ArrayDeque<>();

    ChunkCache(int capacity) {
        this.capacity = capacity;
    }

    int capacity() {
        return capacity;
    }

    synchronized @Nullable Chunk find(Uuid segment, int index) {
        return chunks.get(new Place(segment, index));
    }

    /** Enters the chunks from one on, up to the first that is there. The caller completes them. */
    synchronized List<Chunk> reserve(Uuid segment, int from, int to, int window) {
        List<Chunk> reserved = new ArrayList<>();
        for (int index = from; index < to && !chunks.containsKey(new Place(segment, index)); index++) {
            Chunk chunk = new Chunk(segment, index, window, new CompletableFuture<>());
            chunks.put(new Place(segment, index), chunk);
            reserved.add(chunk);
        }
        for (Iterator<Chunk> oldest = chunks.values().iterator(); chunks.size() > capacity; oldest.remove()) {
            recycle(oldest.next());
        }
        return reserved;
    }

    /** One that is still on its way is left to those who wait for it. */
    private void recycle(Chunk dropped) {
        if (dropped.bytes().isDone() && !dropped.bytes().isCompletedExceptionally() && spare.size() < capacity / 4) {
            byte[] array = dropped.bytes().join().takeBack();
            if (array != null && array.length == Layout.CHUNK) {
                spare.push(array);
            }
        }
    }

    /** Room for a chunk. It may have another's bytes. */
    byte[] array(int length) {
        byte[] used;
        synchronized (this) {
            used = length == Layout.CHUNK ? spare.poll() : null;
        }
        return used == null ? new byte[length] : used;
    }

    /** It is gone before anyone hears of it, so the next read tries again. */
    void fail(Chunk chunk, Exception failure) {
        if (!chunk.bytes().isDone()) {
            synchronized (this) {
                chunks.remove(new Place(chunk.segment(), chunk.index()), chunk);
            }
            chunk.bytes().completeExceptionally(failure);
        }
    }

    /** Ends every wait. */
    void failAll(Exception failure) {
        List<Chunk> all;
        synchronized (this) {
            all = List.copyOf(chunks.values());
        }
        all.forEach(chunk -> fail(chunk, failure));
    }
}
