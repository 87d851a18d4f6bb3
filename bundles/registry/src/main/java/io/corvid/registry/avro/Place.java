package io.corvid.registry.avro;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A path of names, such as {@code Order.lines[].price}. Arrays show as brackets, and maps as braces. */
final class Place {
    static final Place TOP = new Place(null, "");

    private static final int LONGEST_NAME = 80;
    private static final int LONGEST_PATH = 300;

    private final @Nullable Place parent;
    private final String step;

    private Place(@Nullable Place parent, String step) {
        this.parent = parent;
        this.step = step;
    }

    /** Only the outermost type is known by its own name; the others go by the field that holds them. */
    Place type(String name) {
        return parent == null ? new Place(this, shorten(name, LONGEST_NAME)) : this;
    }

    Place field(String name) {
        return new Place(this, "." + shorten(name, LONGEST_NAME));
    }

    Place items() {
        return new Place(this, "[]");
    }

    Place values() {
        return new Place(this, "{}");
    }

    static String quote(String name) {
        return "'" + shorten(name, LONGEST_NAME) + "'";
    }

    /** Leaves out the middle of a text that is too long for a message. */
    static String shorten(String text, int length) {
        return text.length() <= length
                ? text
                : text.substring(0, length / 2) + "..." + text.substring(text.length() - length / 2);
    }

    @Override
    public String toString() {
        Deque<String> steps = new ArrayDeque<>();
        for (Place place = this; place != null; place = place.parent) {
            steps.push(place.step);
        }
        return parent == null ? "the top level" : shorten(String.join("", steps), LONGEST_PATH);
    }
}
