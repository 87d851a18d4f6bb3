package io.corvid.cli;

import static java.util.stream.Collectors.joining;

import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Commands about a whole cluster. */
@Command(name = "cluster", description = "Set up, judge and balance a cluster.")
final class ClusterCommand extends Corvid.Group {
    /** What is asked of the cluster's health. */
    static final class Question {
        @Option(
                names = "--may-stop",
                paramLabel = "ID",
                arity = "0..1",
                fallbackValue = "-1",
                description = "May this node, or the one named, stop now with no downtime?")
        @Nullable
        Integer mayStop;

        @Option(names = "--may-roll", description = "May every node restart in its turn, and in which order?")
        boolean mayRoll;

        @Option(
                names = "--returned",
                paramLabel = "ID",
                arity = "0..1",
                fallbackValue = "-1",
                description = "Does this node, or the one named, serve again, and has it caught up?")
        @Nullable
        Integer returned;

        List<String> words() {
            if (Stream.of(mayStop != null, mayRoll, returned != null)
                            .filter(asked -> asked)
                            .count()
                    > 1) {
                throw new Failure("Ask only one of --may-stop, --may-roll and --returned.");
            }
            Stream<String> node = Stream.of(mayStop, returned)
                    .filter(id -> id != null && id >= 0)
                    .map(id -> "node=" + id);
            return Stream.concat(
                            Stream.of(
                                    "may-stop=" + (mayStop != null),
                                    "may-roll=" + mayRoll,
                                    "returned=" + (returned != null)),
                            node)
                    .toList();
        }
    }

    @Command(
            description =
                    "Show the quorum, the partitions and how nodes differ, or ask about a restart. Fails unless all "
                            + "is well.")
    void health(
            @Mixin Question question,
            @Option(
                            names = "--accept-downtime",
                            description = "Overlook topics, and a quorum, that have no replica to spare.")
                    boolean acceptsDowntime,
            @Option(names = "--wait", paramLabel = "SECONDS", description = "Wait this long for all to be well.")
                    int seconds,
            @Mixin Format format) {
        List<String> words =
                new ArrayList<>(List.of("cluster", "health", "accept-downtime=" + acceptsDowntime, "wait=" + seconds));
        words.addAll(question.words());
        if (question.returned != null && question.returned < 0) {
            target().node().awaitReady(Duration.ofSeconds(seconds));
        }
        target().node().report(format, words.toArray(String[]::new));
    }

    @Command(
            description =
                    "Show a plan that evens out replicas and leaders, and carry it out. It goes on after Ctrl-C, and "
                            + "the same command watches it again.")
    void rebalance(@Mixin RebalanceOptions options, @Mixin Format format) {
        target().node().report(format, options.words().toArray(String[]::new));
    }

    @Command(description = "Change Kafka's settings on all brokers, with no restart.")
    void set(
            @Parameters(
                            paramLabel = "KEY[=VALUE]",
                            arity = "1..*",
                            description = "A key alone returns to the files' value.")
                    List<String> settings,
            @Option(names = "--dry-run", description = "Say what it would do, and change nothing.") boolean dryRun,
            @Option(
                            names = "--where-possible",
                            description = "Leave to the nodes' files what needs a restart, and name it.")
                    boolean wherePossible,
            @Mixin Format format) {
        List<String> words =
                new ArrayList<>(List.of("cluster", "set", "dry-run=" + dryRun, "where-possible=" + wherePossible));
        settings.forEach(setting -> words.add("setting=" + setting));
        target().node().report(format, words.toArray(String[]::new));
    }

    @Command(description = "Make the cluster forget a broker or a controller that is empty and has stopped.")
    void remove(@Parameters(paramLabel = "ID") int node, @Mixin Format format) {
        target().node().report(format, "cluster", "remove", "node=" + node);
    }

    @Command(description = "Print the settings of a new cluster, to add to every node's file. Needs no running node.")
    void init(
            @Parameters(
                            paramLabel = "ID@HOST:PORT",
                            arity = "1..*",
                            split = ",",
                            description = "Each first controller: its node.id and controller listener.")
                    List<String> controllers,
            @Mixin Format format) {
        Map<String, String> settings = new NewCluster(new SecureRandom()).settings(controllers);
        // Keys and values are of checked forms that need no escaping in either format.
        if (format.json) {
            System.out.println(settings.entrySet().stream()
                    .map(setting -> "\"" + setting.getKey() + "\":\"" + setting.getValue() + "\"")
                    .collect(joining(",", "{", "}")));
        } else {
            System.out.println("# Start each of these controllers once with --bootstrap.");
            settings.forEach((key, value) -> System.out.println(key + "=" + value));
        }
    }
}
