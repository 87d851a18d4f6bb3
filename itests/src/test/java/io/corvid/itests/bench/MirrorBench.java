package io.corvid.itests.bench;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.MirrorFile;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.Statistics;
import io.corvid.itests.support.StockKafka;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Has Corvid's mirror and stock MirrorMaker 2 clear the same backlogs by turns. See docs/performance.md. */
public final class MirrorBench {

    private static final int WARM_UP_ROUNDS = 2;
    private static final List<Load> LOADS = List.of(new Load(1024, 150_000), new Load(100, 400_000));

    /** Those of Corvid's defaults that bear on speed. */
    private static final Map<String, Object> TUNING = Map.of(
            "to.producer.batch.size",
            131_072,
            "to.producer.buffer.memory",
            64 << 20,
            "to.producer.max.request.size",
            64 << 20,
            "to.producer.enable.idempotence",
            true,
            "to.producer.max.in.flight.requests.per.connection",
            5,
            "tuned.consumer.max.poll.records",
            2000);

    private final int rounds;
    private final double scale;

    private record Load(int bytes, int records) {}

    private record Turn(double seconds, double cpuSeconds) {}

    private record Side(String name, Backlog backlog, Program mirror) {}

    MirrorBench(int rounds, double scale) {
        this.rounds = rounds;
        this.scale = scale;
    }

    public static void main(String[] arguments) {
        new MirrorBench(Integer.getInteger("rounds", 6), 1).run().forEach(System.out::println);
    }

    List<String> run() {
        List<Side> sides = new ArrayList<>();
        try (Node source = cluster();
                Node target = cluster()) {
            try {
                for (String name : List.of("corvid", "stock", "tuned")) {
                    sides.add(side(name, source.tlsClients(), target.tlsClients()));
                }
                Report report = new Report();
                LOADS.forEach(load -> compare(sides, load, report));
                return report.lines();
            } finally {
                sides.forEach(side -> side.mirror().terminate());
            }
        }
    }

    private static Node cluster() {
        return new Node(new ServerProperties().mutualTls().set("log.retention.check.interval.ms", 1000))
                .untuned()
                .start();
    }

    /** The name is also the source's alias, and that of the one topic which the side mirrors. */
    private static Side side(String name, Clients source, Clients target) {
        Backlog backlog = new Backlog(source, target, name, name + "." + name);
        MirrorFile file = MirrorFile.withDefaults()
                .cluster(name, source)
                .cluster("to", target)
                .flow(name, "to")
                .forLoneBrokers()
                .set("topics", name)
                .set("to->" + name + ".emit.heartbeats.enabled", false)
                .set(name + ".consumer.isolation.level", "read_committed");
        if (name.equals("tuned")) {
            TUNING.forEach(file::set);
        }
        return new Side(
                name,
                backlog,
                name.equals("corvid")
                        ? file.alone().untuned().start().process()
                        : StockKafka.mirrorMaker(file.write()));
    }

    private void compare(List<Side> sides, Load load, Report report) {
        int records = (int) (load.records() * scale);
        List<List<Turn>> turns =
                sides.stream().<List<Turn>>map(side -> new ArrayList<>()).toList();
        for (int round = -(int) Math.ceil(WARM_UP_ROUNDS * scale); round < rounds; round++) {
            System.err.println(load.bytes() + " B: " + (round < 0 ? "warming up" : "round " + (round + 1)));
            for (int place = 0; place < sides.size(); place++) {
                int side = Math.floorMod(round + place, sides.size());
                Turn turn = play(sides.get(side), records, load.bytes());
                if (round >= 0) {
                    turns.get(side).add(turn);
                }
            }
        }
        for (int peer = 1; peer < sides.size(); peer++) {
            List<Double> speed = gains(turns.get(0), turns.get(peer), Turn::seconds);
            report.add(
                    Statistics.median(speed) >= 1,
                    "%d B: %.0f records/s, %s %.0f; speed %.2f (%.2f-%.2f), CPU %.2f times better. No slower",
                    load.bytes(),
                    rate(turns.get(0), records),
                    sides.get(peer).name(),
                    rate(turns.get(peer), records),
                    Statistics.median(speed),
                    Collections.min(speed),
                    Collections.max(speed),
                    Statistics.median(gains(turns.get(0), turns.get(peer), Turn::cpuSeconds)));
        }
    }

    private static Turn play(Side side, int records, int bytes) {
        side.backlog().prepare(records, bytes);
        CpuMeter cpu = new CpuMeter(side.mirror().pid());
        double seconds = side.backlog().releaseAndAwaitCopy();
        Turn turn = new Turn(seconds, cpu.seconds());
        side.backlog().trim();
        return turn;
    }

    /** Each round's turns make one ratio, so that a slow spell of the machine cancels out. */
    private static List<Double> gains(List<Turn> ours, List<Turn> theirs, ToDoubleFunction<Turn> cost) {
        return IntStream.range(0, ours.size())
                .mapToObj(round -> cost.applyAsDouble(theirs.get(round)) / cost.applyAsDouble(ours.get(round)))
                .toList();
    }

    private static double rate(List<Turn> turns, int records) {
        return records / Statistics.median(turns.stream().map(Turn::seconds).toList());
    }
}
