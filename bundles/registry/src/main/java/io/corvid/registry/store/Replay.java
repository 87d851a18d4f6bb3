package io.corvid.registry.store;

import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Change;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns the topic's records into a catalog, and changes into the records that make them last. */
public final class Replay {
    private static final Logger LOG = LoggerFactory.getLogger(Replay.class);

    /** A record to write. A null value is a tombstone. */
    public record Entry(ByteBuffer key, @Nullable ByteBuffer value) {}

    private final Catalog catalog;
    /** By our key, how others spelt it. A tombstone removes only the records with its very bytes. */
    private final Map<ByteBuffer, Set<ByteBuffer>> spellings = new ConcurrentHashMap<>();

    public Replay(Catalog catalog) {
        this.catalog = catalog;
    }

    /** For one thread, in the order of the log. What cannot be read is skipped with a warning. */
    public void read(byte @Nullable [] key, byte @Nullable [] value, long offset, long timestamp) {
        try {
            if (key != null) {
                Records.read(key, value, offset, timestamp).ifPresent(change -> {
                    remember(Keys.of(change), key, value != null);
                    catalog.apply(change);
                });
            }
        } catch (IOException | IllegalArgumentException e) {
            LOG.warn(
                    "The schema record at offset {} is skipped: {}",
                    offset,
                    String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
            if (key != null && value != null) {
                Records.salvage(key, value).ifPresent(catalog::apply);
            }
        }
    }

    private void remember(byte[] ours, byte[] seen, boolean hasValue) {
        if (Arrays.equals(ours, seen)) {
            return;
        }
        spellings.compute(ByteBuffer.wrap(ours), (key, known) -> {
            Set<ByteBuffer> all = new HashSet<>(known == null ? Set.of() : known);
            if (hasValue) {
                all.add(ByteBuffer.wrap(seen));
            } else {
                all.remove(ByteBuffer.wrap(seen));
            }
            return all.isEmpty() ? null : Set.copyOf(all);
        });
    }

    public List<Entry> entriesOf(Change change) {
        ByteBuffer key = ByteBuffer.wrap(Keys.of(change));
        byte[] value = Values.of(change);
        if (value != null) {
            return List.of(new Entry(key, ByteBuffer.wrap(value)));
        }
        return Stream.concat(spellings.getOrDefault(key, Set.of()).stream(), Stream.of(key))
                .map(spelling -> new Entry(spelling, null))
                .toList();
    }
}
