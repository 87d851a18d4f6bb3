package io.corvid.api.metrics;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the series of one name have in common. It is immutable. Names follow Prometheus's conventions. */
public final class Metric {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]*");

    private final String name;
    private final String help;
    private final List<String> labels;

    private Metric(String name, String help, List<String> labels) {
        if (!NAME.matcher(name).matches()
                || !labels.stream().allMatch(NAME.asMatchPredicate())
                || Set.copyOf(labels).size() < labels.size()) {
            throw new IllegalArgumentException("The metric " + name + labels
                    + " needs a name and distinct labels of lower-case letters, digits and underscores");
        }
        this.name = name;
        this.help = requireNonNull(help);
        this.labels = labels;
    }

    /** A value that rises and falls. Its name must not end in {@code _total}. */
    public static Metric gauge(String name, String help, String... labels) {
        return checked(new Metric(name, help, List.of(labels)), false);
    }

    /** A value that only rises, until its source starts anew. Its name must end in {@code _total}. */
    public static Metric counter(String name, String help, String... labels) {
        return checked(new Metric(name, help, List.of(labels)), true);
    }

    private static Metric checked(Metric metric, boolean counter) {
        if (metric.isCounter() != counter) {
            throw new IllegalArgumentException(metric.name + ": a counter's name ends in _total, and no other does");
        }
        return metric;
    }

    public String name() {
        return name;
    }

    public String help() {
        return help;
    }

    public List<String> labels() {
        return labels;
    }

    public boolean isCounter() {
        return name.endsWith("_total");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Metric metric && name.equals(metric.name) && labels.equals(metric.labels);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name + labels;
    }
}
