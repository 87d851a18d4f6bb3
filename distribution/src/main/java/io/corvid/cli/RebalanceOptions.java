package io.corvid.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code cluster rebalance}. */
final class RebalanceOptions {
    private static final Pattern RATE = Pattern.compile("(?i)(\\d{1,9}) ?([KMG]?)(i?B)?(/s)?");

    @Option(
            names = "--drain",
            paramLabel = "ID",
            split = ",",
            description = "Empty these brokers, also ones that are down, and move nothing else. Later plans "
                    + "keep them empty until --fill.")
    List<Integer> drain = new ArrayList<>();

    @Option(
            names = "--fill",
            paramLabel = "ID",
            split = ",",
            description = "Let these drained brokers have replicas again.")
    List<Integer> fill = new ArrayList<>();

    @Option(
            names = "--throttle",
            paramLabel = "RATE",
            description = "The most bytes a second to or from one broker, such as 100MB. It also changes a running "
                    + "rebalance. Default: corvid.rebalance.throttle.")
    @Nullable
    String throttle;

    @Option(names = "--dry-run", description = "Show the plan with each move, and change nothing.")
    boolean dryRun;

    @Option(names = "--no-wait", description = "Return once it has begun.")
    boolean noWait;

    @Option(names = "--status", description = "Say how far the latest rebalance is.")
    boolean status;

    @Option(
            names = "--cancel",
            description = "End the running rebalance. What has arrived stays, and what was being copied returns"
                    + " to where it was.")
    boolean cancel;

    List<String> words() {
        long purposes = Stream.of(status, cancel, !drain.isEmpty(), !fill.isEmpty())
                .filter(given -> given)
                .count();
        if (purposes > 1 || (dryRun && (status || cancel))) {
            throw new Failure(
                    "Give only one of --drain, --fill, --status and --cancel, and --dry-run with neither of the last "
                            + "two.");
        }
        List<String> words = new ArrayList<>(List.of(
                "cluster",
                "rebalance",
                "dry-run=" + dryRun,
                "no-wait=" + noWait,
                "status=" + status,
                "cancel=" + cancel));
        drain.forEach(broker -> words.add("drain=" + broker));
        fill.forEach(broker -> words.add("fill=" + broker));
        if (throttle != null) {
            words.add("throttle=" + bytes(throttle));
        }
        return words;
    }

    static long bytes(String rate) {
        Matcher parts = RATE.matcher(rate.strip());
        long bytes = parts.matches()
                ? Long.parseLong(parts.group(1))
                        << (10 * " KMG".indexOf(parts.group(2).toUpperCase(Locale.ROOT)))
                : 0;
        if (bytes < 1024) {
            throw new Failure(
                    "--throttle is \"" + rate + "\". Give at least 1KB, as a whole number with KB, MB or GB.");
        }
        return bytes;
    }
}
