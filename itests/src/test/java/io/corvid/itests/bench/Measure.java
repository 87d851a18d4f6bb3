package io.corvid.itests.bench;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** What the benchmark reports. A target is the least gain over stock Kafka that is aimed for. */
enum Measure {
    SMALL_CPU("Small produce: CPU, s per million", false, 1.5),
    SMALL_RATE("Small produce: requests/s", true, 0),
    SMALL_P99("Small produce: p99, ms", false, 0),
    PRODUCE_CPU("Bulk produce: CPU, s per GB", false, 1.0),
    PRODUCE_RATE("Bulk produce: MB/s", true, 0),
    PRODUCE_P99("Bulk produce: p99, ms", false, 0),
    CONSUME_CPU("Bulk consume: CPU, s per GB", false, 1.3),
    CONSUME_RATE("Bulk consume: MB/s", true, 0),
    MEMORY("Resident memory, MB", false, 0),
    COLD_START("Format and start, s", false, 1.0),
    RESTART("Restart (Corvid's core), s", false, 0);

    private final String label;
    private final boolean moreIsBetter;
    private final double target;

    Measure(String label, boolean moreIsBetter, double target) {
        this.label = label;
        this.moreIsBetter = moreIsBetter;
        this.target = target;
    }

    /** Each round's two turns make one ratio, so that a slow spell of the machine cancels out. */
    String row(List<Double> stock, List<Double> other) {
        List<Double> gains = IntStream.range(0, stock.size())
                .mapToObj(round ->
                        moreIsBetter ? other.get(round) / stock.get(round) : stock.get(round) / other.get(round))
                .toList();
        double gain = median(gains);
        String verdict =
                target == 0 ? "" : String.format(Locale.ROOT, "%.1f: %s", target, gain >= target ? "met" : "MISSED");
        if (this == RESTART) {
            verdict = "under 3 s: " + (median(other) < 3 ? "met" : "MISSED");
        }
        return String.format(
                Locale.ROOT,
                "%-34s %9.2f %9.2f %6.2f  %4.2f-%4.2f  %s",
                label,
                median(stock),
                median(other),
                gain,
                Collections.min(gains),
                Collections.max(gains),
                verdict);
    }

    static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
