package io.corvid.registry.model;

/**
 * A name in a context. With an empty name it stands for the context itself, as a scope of settings.
 *
 * @param context starts with a dot; the default context is the dot alone
 */
public record Subject(String context, String name) implements Comparable<Subject> {
    public static final String DEFAULT_CONTEXT = ".";
    public static final Subject TOP_LEVEL = scope(DEFAULT_CONTEXT);
    public static final Subject GLOBAL = scope(".__GLOBAL");

    public static Subject scope(String context) {
        return new Subject(context, "");
    }

    public static Subject parse(String text) {
        return parse(text, DEFAULT_CONTEXT);
    }

    /** Reads {@code :.context:name}, or a plain name that is in the given context. */
    public static Subject parse(String text, String context) {
        if (!isQualified(text)) {
            return new Subject(context, text);
        }
        int end = text.indexOf(':', 1);
        return end < 0 ? scope(text.substring(1)) : new Subject(text.substring(1, end), text.substring(end + 1));
    }

    public static boolean isQualified(String text) {
        return text.startsWith(":.");
    }

    public boolean isScope() {
        return name.isEmpty();
    }

    public boolean inDefaultContext() {
        return context.equals(DEFAULT_CONTEXT);
    }

    public String qualified() {
        return ":" + context + ":" + name;
    }

    @Override
    public int compareTo(Subject other) {
        int byContext = context.compareTo(other.context);
        return byContext != 0 ? byContext : name.compareTo(other.name);
    }

    @Override
    public String toString() {
        return inDefaultContext() && !isQualified(name) ? name : qualified();
    }
}
