package io.corvid.transfer.journal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What to write to a journal. Whatever it holds already is left out. It is for one thread. */
public final class Changes {
    private final Entries present;
    private final Map<String, @Nullable String> texts = new LinkedHashMap<>();

    public Changes(Entries present) {
        this.present = present;
    }

    /** For a writer that has not read the journal, and only puts. */
    public static Changes unconditional() {
        return new Changes(Entries.EMPTY);
    }

    public <T> Changes put(Shelf<T> shelf, String name, T value) {
        return set(shelf.key(name), shelf.print(value));
    }

    public <T> Changes put(Shelf<T> shelf, T value) {
        return put(shelf, Shelf.ONLY, value);
    }

    public Changes remove(Shelf<?> shelf, String name) {
        return set(shelf.key(name), null);
    }

    /** Leaves these on the shelf, and nothing else. */
    public <T> Changes replace(Shelf<T> shelf, Map<String, T> values) {
        present.under(shelf).keySet().forEach(key -> set(key, null));
        values.forEach((name, value) -> put(shelf, name, value));
        return this;
    }

    private Changes set(String key, @Nullable String text) {
        if (Objects.equals(present.text(key), text)) {
            texts.remove(key);
        } else {
            texts.put(key, text);
        }
        return this;
    }

    boolean isEmpty() {
        return texts.isEmpty();
    }

    /** Null removes. */
    public Map<String, @Nullable String> texts() {
        return texts;
    }
}
