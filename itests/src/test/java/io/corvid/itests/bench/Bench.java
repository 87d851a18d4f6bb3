package io.corvid.itests.bench;

import io.corvid.itests.support.Node;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Server;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.StockKafka;
import io.corvid.itests.support.Wire;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;

/** Runs stock Kafka and Corvid by turns, on the same settings, and prints how they compare. See docs/performance.md. */
public final class Bench {
    private static final int SMALL_RECORDS = 100_000;
    private static final int BULK_RECORDS = 40_000;
    private static final int WARM_UP_ROUNDS = 3;

    private final int rounds;
    private final double scale;
    private final boolean control;
    private final List<Map<Measure, List<Double>>> results =
            List.of(new EnumMap<>(Measure.class), new EnumMap<>(Measure.class));

    /** With {@code control}, stock Kafka takes Corvid's place too, which shows the noise. */
    Bench(int rounds, double scale, boolean control) {
        this.rounds = rounds;
        this.scale = scale;
        this.control = control;
    }

    public static void main(String[] arguments) {
        new Bench(Integer.getInteger("rounds", 6), 1, Boolean.getBoolean("control"))
                .run()
                .forEach(System.out::println);
    }

    List<String> run() {
        try (Server stock = started(0);
                Server other = started(1)) {
            List<Workloads> loads = List.of(new Workloads(stock), new Workloads(other));
            int warmUp = (int) Math.ceil(WARM_UP_ROUNDS * scale);
            for (int round = -warmUp; round < rounds; round++) {
                System.err.println(round < 0 ? "Warming up" : "Round " + (round + 1) + " of " + rounds);
                for (int side : order(round)) {
                    Workloads.Sink sink = round < 0 ? (measure, value) -> {} : sink(side);
                    loads.get(side).smallProduce((int) (SMALL_RECORDS * scale), sink);
                    loads.get(side).bulk((int) (BULK_RECORDS * scale), sink);
                }
            }
        }
        System.err.println("Starting and restarting");
        for (int round = 0; round < rounds; round++) {
            order(round).forEach(this::startAndRestart);
        }
        return report();
    }

    private static List<Integer> order(int round) {
        return round % 2 == 0 ? List.of(0, 1) : List.of(1, 0);
    }

    private Workloads.Sink sink(int side) {
        return (measure, value) -> results.get(side)
                .computeIfAbsent(measure, unused -> new ArrayList<>())
                .add(value);
    }

    private Server started(int side) {
        ServerProperties properties = new ServerProperties()
                .mutualTls()
                .withoutListener("PLAINTEXT")
                .staticQuorumOfOne()
                .set("inter.broker.listener.name", "SSL")
                .set("log.dirs", Project.scratch("bench"))
                // At 0, Kafka would look for logs to delete every millisecond, and that would be measured too.
                .set("log.segment.delete.delay.ms", 100)
                .set("log.initial.task.delay.ms", 0);
        Server server = side == 0 || control
                ? new StockKafka(StockKafka.CURRENT, properties)
                        .format(Uuid.randomUuid().toString())
                        .launch()
                : new Node(properties).untuned().launch();
        Wire.awaitServing(server, "SSL");
        return server;
    }

    /** Both are timed from the command to the first answered Metadata request. */
    private void startAndRestart(int side) {
        long begin = System.nanoTime();
        try (Server server = started(side)) {
            sink(side).add(Measure.COLD_START, (System.nanoTime() - begin) / 1e9);
            server.tlsClients().assertServed();
            begin = System.nanoTime();
            if (server instanceof Node node) {
                node.cli("bundle", "restart", "broker").assertSucceeded();
            } else {
                server.process().terminate();
                ((StockKafka) server).launch();
            }
            Wire.awaitServing(server, "SSL");
            sink(side).add(Measure.RESTART, (System.nanoTime() - begin) / 1e9);
        }
    }

    private List<String> report() {
        List<String> lines = new ArrayList<>();
        lines.add("Medians of %d rounds; Java %s on %d cores. A gain above 1 is better than stock."
                .formatted(rounds, Runtime.version(), Runtime.getRuntime().availableProcessors()));
        lines.add("%-34s %9s %9s %6s  %-9s  %s"
                .formatted("", "stock", control ? "stock" : "Corvid", "gain", "range", "target"));
        for (Measure measure : Measure.values()) {
            lines.add(measure.row(results.get(0).get(measure), results.get(1).get(measure)));
        }
        return lines;
    }
}
