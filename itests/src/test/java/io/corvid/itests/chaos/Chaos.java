package io.corvid.itests.chaos;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.corvid.itests.support.Project;
import io.corvid.itests.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Runs faults against three nodes under load, and checks the history. See docs/faults.md. */
public final class Chaos {
    private static final int EXAMPLES = 5;

    private final boolean stock = Boolean.getBoolean("stock");
    private final boolean planting = Boolean.getBoolean("plant");
    private final long seed = Long.getLong("seed", new Random().nextInt(1_000_000));
    private final History history = new History();
    private final List<Episode> episodes = new ArrayList<>();

    public static void main(String[] arguments) {
        int status = 1;
        try {
            status = new Chaos().run() ? 0 : 1;
        } catch (IllegalArgumentException usage) {
            System.err.println(usage.getMessage());
        } catch (RuntimeException | AssertionError failure) {
            failure.printStackTrace();
        }
        // The kernel ends every other process of the namespace with this one.
        Runtime.getRuntime().halt(status);
    }

    private List<Fault.Kind> kinds() {
        String names = System.getProperty("faults");
        List<Fault.Kind> chosen = names == null
                ? Stream.of(Fault.Kind.values())
                        .filter(kind -> kind.fitsStock || !stock)
                        .toList()
                : Stream.of(names.split(",")).map(Fault.Kind::named).toList();
        if (stock && (planting || !chosen.stream().allMatch(kind -> kind.fitsStock))) {
            throw new IllegalArgumentException("Stock Kafka has no swaps, audit or registry. Leave those out.");
        }
        return planting ? List.of() : chosen;
    }

    private boolean run() {
        List<Fault> faults = Fault.schedule(seed, kinds(), Integer.getInteger("rounds", 1));
        Path folder = Project.scratch("chaos");
        System.out.printf(
                "Seed %d: %d faults on %s. Its files: %s%n",
                seed, faults.size(), stock ? "stock Kafka" : "Corvid", folder);
        Testbed testbed = new Testbed(stock, history);
        try {
            suffer(testbed, faults);
        } finally {
            testbed.hosts.forEach(host -> host.disk.keepCopy(folder.resolve("node" + host.id)));
            Unchecked.run(() -> Files.write(
                    folder.resolve("history.txt"),
                    Stream.concat(episodes.stream(), history.sends.stream())
                            .map(Object::toString)
                            .toList()));
        }
        new Summary(history, episodes).lines().forEach(System.out::println);
        return judge(Checker.check(history, !stock));
    }

    private void suffer(Testbed testbed, List<Fault> faults) {
        Upkeep upkeep = new Upkeep(testbed);
        upkeep.prepare(faults.stream().map(Fault::kind).collect(toSet()));
        testbed.start();
        Load load = new Load(testbed, history, new Random(seed));
        load.awaitServed();
        testbed.awaitWhole();
        Nemesis nemesis = new Nemesis(testbed, load, history, upkeep);
        for (Fault fault : faults) {
            System.out.printf(
                    "%3d  %tT  %4d s  %-16s ",
                    episodes.size() + 1, LocalTime.now(), history.now() / 1000, fault.kind());
            Episode episode = nemesis.strike(fault);
            episodes.add(episode);
            System.out.println(episode.story());
        }
        if (planting) {
            new Sabotage(testbed, load, history).plant();
        }
        load.finish();
    }

    private boolean judge(List<Anomaly> anomalies) {
        Map<Anomaly.Kind, List<Anomaly>> byKind =
                anomalies.stream().collect(groupingBy(Anomaly::kind, TreeMap::new, toList()));
        byKind.forEach((kind, all) -> {
            System.out.println(all.size() + " times " + kind);
            all.stream().limit(EXAMPLES).forEach(anomaly -> System.out.println("  " + anomaly.detail()));
        });
        if (planting) {
            List<Anomaly.Kind> missed = Sabotage.PLANTED.stream()
                    .filter(kind -> !byKind.containsKey(kind))
                    .toList();
            System.out.println(missed.isEmpty() ? "Everything planted was caught." : "NOT CAUGHT: " + missed);
            return missed.isEmpty();
        }
        System.out.println(anomalies.isEmpty() ? "Faults survived, with no anomaly: " + episodes.size() : "FAILED");
        return anomalies.isEmpty();
    }
}
