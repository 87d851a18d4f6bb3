package io.corvid.itests.bench;

import io.corvid.itests.support.Node;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Server;
import io.corvid.itests.support.StockKafka;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Runs stock Kafka, tuned stock Kafka and Corvid by turns, and prints how they compare. See docs/performance.md. */
public final class Bench {
    static final String ALL_PARTS = "node,cluster,start";

    private static final int WARM_UP_ROUNDS = 2;

    private final int rounds;
    private final double scale;
    private final Figures figures = new Figures();

    Bench(int rounds, double scale) {
        this.rounds = rounds;
        this.scale = scale;
    }

    public static void main(String[] arguments) throws IOException {
        int rounds = Integer.getInteger("rounds", 5);
        Figures figures = new Bench(rounds, 1).run(System.getProperty("only", ALL_PARTS));
        System.out.printf(
                "Medians of %d rounds; Java %s on %d cores.%s%n%n",
                rounds,
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                Boolean.getBoolean("control") ? " A control: stock Kafka stands in for Corvid." : "");
        figures.table().forEach(System.out::println);
        System.out.println();
        new BareCosts(1).lines().forEach(System.out::println);
        if (figures.measures().stream().anyMatch(measure -> measure.unit.isCpu())) {
            Path plot = Project.ROOT.resolve("itests/target/performance.svg");
            System.out.println("The plot: " + Files.writeString(plot, Plot.of(figures)));
        }
    }

    Figures run(String parts) {
        if (parts.contains("node")) {
            compare(1, Workloads::onOneNode);
        }
        if (parts.contains("cluster")) {
            compare(3, Workloads::onThreeNodes);
        }
        if (parts.contains("start")) {
            System.err.println("Starting and restarting");
            for (int round = 0; round < rounds; round++) {
                inOrderOf(round, List.of(Side.values())).forEach(this::startAndRestart);
            }
        }
        return figures;
    }

    private void compare(int nodes, Consumer<Workloads> work) {
        try (Rig stock = new Rig(Side.STOCK, nodes).admitClients();
                Rig tuned = new Rig(Side.TUNED, nodes).admitClients();
                Rig corvid = new Rig(Side.CORVID, nodes).admitClients()) {
            for (int round = (int) -(WARM_UP_ROUNDS * scale); round < rounds; round++) {
                System.err.printf("%d node(s): %s%n", nodes, round < 0 ? "warming up" : "round " + (round + 1));
                for (Rig rig : inOrderOf(round, List.of(stock, tuned, corvid))) {
                    work.accept(new Workloads(rig, scale, round < 0 ? (measure, value) -> {} : figures.of(rig.side)));
                }
            }
        }
    }

    private static <T> List<T> inOrderOf(int round, List<T> sides) {
        List<T> order = new ArrayList<>(sides);
        Collections.rotate(order, round);
        return order;
    }

    /** Both are timed from the command to the first answered Metadata request. */
    private void startAndRestart(Side side) {
        long begin = System.nanoTime();
        try (Rig rig = new Rig(side, 1)) {
            figures.of(side).add(Measure.COLD_START, (System.nanoTime() - begin) / 1e9);
            rig.operator().assertServed();
            Server server = rig.first();
            begin = System.nanoTime();
            if (server instanceof Node node) {
                node.cli("bundle", "restart", "broker").assertSucceeded();
            } else {
                server.process().terminate();
                ((StockKafka) server).launch();
            }
            Wire.awaitServing(server, "SSL");
            figures.of(side).add(Measure.RESTART, (System.nanoTime() - begin) / 1e9);
        }
    }
}
