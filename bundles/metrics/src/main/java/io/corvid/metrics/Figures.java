package io.corvid.metrics;

import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.Readings;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The series of one source, or of several. */
final class Figures implements Readings {
    private static final int MOST_SERIES = 2_000_000;

    private final Map<Metric, Map<List<String>, Double>> series = new HashMap<>();
    private int count;

    Figures(Collection<Metric> declared) {
        declared.forEach(metric -> series.put(metric, new LinkedHashMap<>()));
    }

    @Override
    public void add(Metric metric, double value, String... labels) {
        Map<List<String>, Double> known = series.get(metric);
        if (known == null || labels.length != metric.labels().size() || (metric.isCounter() && value < 0)) {
            throw new IllegalArgumentException(
                    metric + " is not declared, or cannot be " + value + " with " + labels.length + " labels");
        }
        if (++count > MOST_SERIES) {
            throw new IllegalArgumentException("It has over " + MOST_SERIES + " series");
        }
        known.putIfAbsent(List.of(labels), value);
    }

    /** Takes over the other's series of the metrics that this has. */
    void addAll(Figures other) {
        series.forEach((metric, known) -> other.of(metric).forEach(known::putIfAbsent));
    }

    Set<Metric> metrics() {
        return series.keySet();
    }

    /** By the values of the labels. */
    Map<List<String>, Double> of(Metric metric) {
        return series.getOrDefault(metric, Map.of());
    }
}
