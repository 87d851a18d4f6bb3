package io.corvid.itests.chaos;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.corvid.itests.support.Statistics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A run's report. */
record Summary(History history, List<Episode> episodes) {
    private static final double TARGET = 0.999;
    private static final int SECONDS_NEEDED = 1000;

    List<String> lines() {
        Availability availability = new Availability(history.sends, Testbed.PARTITIONS.get(Testbed.PLAIN));
        List<String> lines = new ArrayList<>();
        lines.add("%-16s %6s  %-24s %s".formatted("Fault", "Times", "Longest wait of a send", "Until all is in sync"));
        episodes.stream()
                .collect(groupingBy(Episode::kind, TreeMap::new, toList()))
                .forEach((kind, all) -> lines.add("%-16s %6d  %-24s %s"
                        .formatted(
                                kind,
                                all.size(),
                                spread(all, episode -> episode.longestWaitSeconds(availability)),
                                spread(all, Episode::recoverySeconds))));
        lines.add("Times are medians, with the worst in brackets.");
        lines.addAll(availability(availability));
        lines.addAll(work());
        return lines;
    }

    private static String spread(List<Episode> episodes, ToDoubleFunction<Episode> measure) {
        List<Double> values = episodes.stream().map(measure::applyAsDouble).toList();
        return seconds(Statistics.median(values)) + " (" + seconds(Collections.max(values)) + ")";
    }

    private static String seconds(double value) {
        return value > Integer.MAX_VALUE ? "failed" : String.format(Locale.ROOT, "%.1f s", value);
    }

    private List<String> availability(Availability availability) {
        List<String> lines = new ArrayList<>();
        long all = 0;
        long missed = 0;
        for (Episode episode :
                episodes.stream().filter(each -> each.kind().planned).toList()) {
            List<Boolean> seconds = availability.seconds(episode.began(), episode.ended());
            int misses = Collections.frequency(seconds, false);
            if (misses > 0) {
                lines.add("Unavailable for %d s, from %d s on: %s"
                        .formatted(misses, episode.began() / 1000 + seconds.indexOf(false), episode.story()));
            }
            all += seconds.size();
            missed += misses;
        }
        if (all > 0) {
            double share = 1 - missed / (double) all;
            String verdict = all < SECONDS_NEEDED ? "too few to judge" : share >= TARGET ? "met" : "MISSED";
            lines.add(String.format(
                    Locale.ROOT,
                    "Available through updates and swaps: %.2f%% of %d seconds; 99.9%%: %s",
                    100 * share,
                    all,
                    verdict));
        }
        return lines;
    }

    private List<String> work() {
        return List.of(
                "Records: " + tally(history.sends.stream().map(send -> send.kind + " " + send.fate())),
                "Transactions: "
                        + tally(history.sends.stream()
                                .map(send -> send.transaction)
                                .filter(Objects::nonNull)
                                .distinct()
                                .map(Transaction::end)),
                "Changes acknowledged: "
                        + tally(history.attempts.stream()
                                .filter(Attempt::isAcknowledged)
                                .map(attempt -> attempt.change.type())));
    }

    private static String tally(Stream<?> things) {
        return things
                .collect(groupingBy(thing -> thing.toString().toLowerCase(Locale.ROOT), TreeMap::new, counting()))
                .entrySet()
                .stream()
                .map(each -> each.getValue() + " " + each.getKey())
                .collect(joining(", "));
    }
}
