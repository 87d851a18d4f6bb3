package io.corvid.api.metrics;

import org.osgi.annotation.versioning.ProviderType;

/** Takes the present values of one {@link MetricSource}. It is valid only during the call that was given it. */
@ProviderType
public interface Readings {
    /**
     * Adds one series. Of two with the same labels, the first counts.
     *
     * @param labels a value for each of the metric's labels, in order. Whoever can reach the node may read them
     * @throws IllegalArgumentException if the source has not declared the metric, or the labels do not fit it
     */
    void add(Metric metric, double value, String... labels);

    /** Adds a series that is 1 or 0. */
    default void add(Metric metric, boolean value, String... labels) {
        add(metric, value ? 1 : 0, labels);
    }
}
