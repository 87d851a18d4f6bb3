package io.corvid.itests.bench;

import static java.util.stream.Collectors.joining;

import io.corvid.itests.support.Statistics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each side's figure of each round, and what follows from them. It does no I/O. */
final class Figures {
    private final Map<Measure, Map<Side, List<Double>>> rounds = new EnumMap<>(Measure.class);

    /** How many times better Corvid is than a peer: the median of the rounds, and their range. */
    record Gain(double median, double least, double most) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%.2f (%.2f to %.2f)", median, least, most);
        }
    }

    Workloads.Sink of(Side side) {
        return (measure, value) -> rounds.computeIfAbsent(measure, unused -> new EnumMap<>(Side.class))
                .computeIfAbsent(side, unused -> new ArrayList<>())
                .add(value);
    }

    Set<Measure> measures() {
        return rounds.keySet();
    }

    double median(Measure measure, Side side) {
        return Statistics.median(rounds.get(measure).get(side));
    }

    /** Each round's turns make one ratio, so that a slow spell of the machine cancels out. */
    Gain gain(Measure measure, Side peer) {
        List<Double> ours = rounds.get(measure).get(Side.CORVID);
        List<Double> theirs = rounds.get(measure).get(peer);
        List<Double> gains = IntStream.range(0, ours.size())
                .mapToObj(round -> ours.get(round) / theirs.get(round))
                .map(ratio -> measure.unit.isRate() ? ratio : 1 / ratio)
                .toList();
        return new Gain(Statistics.median(gains), Collections.min(gains), Collections.max(gains));
    }

    /** In Markdown, as the manual has it. */
    List<String> table() {
        List<String> lines = new ArrayList<>(List.of(
                "| Work | Unit | Stock | Tuned | Corvid | Times better than stock | Than tuned | Target |",
                "|---|---|---|---|---|---|---|---|"));
        for (Measure measure : measures()) {
            lines.add("| %s | %s | %s | %s | %s | %s |"
                    .formatted(
                            measure.label,
                            measure.unit.label,
                            Stream.of(Side.values())
                                    .map(side -> figure(median(measure, side)))
                                    .collect(joining(" | ")),
                            gain(measure, Side.STOCK),
                            gain(measure, Side.TUNED),
                            verdict(measure)));
        }
        return lines;
    }

    String verdict(Measure measure) {
        Gain gain = gain(measure, Side.STOCK);
        if (measure.target.isEmpty()) {
            return "No worse: " + (gain.most >= 1 ? "met" : "MISSED");
        }
        double target = measure.target.getAsDouble();
        return String.format(Locale.ROOT, "%.2f: %s", target, gain.median >= target ? "met" : "MISSED");
    }

    private static String figure(double value) {
        return String.format(Locale.ROOT, value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%,.0f", value);
    }
}
