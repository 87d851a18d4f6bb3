package io.corvid.api.access;

import org.jspecify.annotations.Nullable;

/** A name in which each {@code *} stands for any run of characters. Nothing else is special, and letter case counts. */
public final class NamePattern {
    private final String text;
    private final String[] parts;

    private NamePattern(String text) {
        this.text = text;
        parts = text.split("\\*", -1);
    }

    public static NamePattern of(String text) {
        return new NamePattern(text);
    }

    /** Whether it matches one name only. */
    public boolean isLiteral() {
        return parts.length == 1;
    }

    public boolean matches(String name) {
        if (isLiteral()) {
            return text.equals(name);
        }
        String last = parts[parts.length - 1];
        int from = name.startsWith(parts[0]) && name.endsWith(last) ? parts[0].length() : -1;
        // The earliest place for each part leaves the most room for the rest, so nothing is tried twice.
        for (int i = 1; i < parts.length - 1 && from >= 0; i++) {
            int found = name.indexOf(parts[i], from);
            from = found < 0 ? -1 : found + parts[i].length();
        }
        return from >= 0 && from <= name.length() - last.length();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NamePattern pattern && text.equals(pattern.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
