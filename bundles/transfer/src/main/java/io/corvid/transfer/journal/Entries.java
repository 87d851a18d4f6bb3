package io.corvid.transfer.journal;

import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A journal's content at one time. It is immutable. */
public final class Entries {
    public static final Entries EMPTY = new Entries(Map.of());

    private final NavigableMap<String, String> texts;

    private Entries(Map<String, String> texts) {
        this.texts = new TreeMap<>(texts);
    }

    public static Entries of(Map<String, String> texts, String topic) throws IOException {
        if (!texts.values().stream().allMatch(text -> text.startsWith(Shelf.FORMAT))) {
            throw new IOException(topic + " has records of a later release, or of something else. Upgrade this node");
        }
        return new Entries(texts);
    }

    public <T> Optional<T> get(Shelf<T> shelf, String name) {
        return Optional.ofNullable(texts.get(shelf.key(name))).map(shelf::parse);
    }

    public <T> Optional<T> get(Shelf<T> shelf) {
        return get(shelf, Shelf.ONLY);
    }

    /** By name. */
    public <T> SortedMap<String, T> all(Shelf<T> shelf) {
        SortedMap<String, T> values = new TreeMap<>();
        int prefix = shelf.key("").length();
        under(shelf).forEach((key, text) -> values.put(key.substring(prefix), shelf.parse(text)));
        return values;
    }

    /** A zero is the character after the slash. */
    Map<String, String> under(Shelf<?> shelf) {
        return texts.subMap(shelf.key(""), shelf.kind() + "0");
    }

    @Nullable
    String text(String key) {
        return texts.get(key);
    }
}
