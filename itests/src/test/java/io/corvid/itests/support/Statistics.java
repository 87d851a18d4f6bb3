package io.corvid.itests.support;

import java.util.Arrays;
import java.util.List;

/** What the benchmarks and the fault runs report of their samples. */
public final class Statistics {
    private Statistics() {}

    public static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    public static double quantile(double[] values, double share) {
        return Arrays.stream(values).sorted().toArray()[(int) Math.ceil(share * values.length) - 1];
    }
}
