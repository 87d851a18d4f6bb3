package io.corvid.itests.bench;

import io.corvid.itests.bench.SeededRegistry.Lookup;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.RunnerException;

/** Measures what the schema policies cost, and a registry that is large. See docs/performance.md. */
public final class RegistryBench {
    /** The broker's walk through the batches counts too, and whatever the registry does meanwhile. */
    private static final Pattern POLICIES = Pattern.compile("io/corvid/(registry|broker/engine/policy)/");

    private static final int RECORDS = 500_000;
    private static final int FEW_VERSIONS = 100;
    private static final int MANY_VERSIONS = 100_000;
    private static final int LOOKUPS = 4000;
    private static final int ROUNDS = 6;
    private static final int WARM_UP_ROUNDS = 4;

    /** It leaves room for noise. */
    private static final double SAME_COST = 1.25;

    private final double scale;
    private final Report report = new Report();

    private record Share(double percent, long samples) {}

    RegistryBench(double scale) {
        this.scale = scale;
    }

    public static void main(String[] arguments) throws Exception {
        new RegistryBench(1).run().forEach(System.out::println);
    }

    List<String> run() throws Exception {
        System.err.println("Timing validation");
        validation();
        System.err.println("Profiling the policies");
        policies();
        System.err.println("Looking schemas up");
        size();
        return report.lines();
    }

    private void validation() throws RunnerException {
        Microbenchmarks found = Microbenchmarks.run(Validations.class, scale);
        double gain = found.micros("avro") / found.micros("corvid");
        report.add(
                gain >= 3,
                "Validating 1 KB of Avro: %.3f µs, GenericDatumReader %.3f µs, gain %.1f. At least 3",
                found.micros("corvid"),
                found.micros("avro"),
                gain);
        // JMH's own few objects are counted in, and the smallest object has 16 bytes.
        report.add(
                found.allocatedBytes("corvid") < 1,
                "Allocated for each record: %.3f B, GenericDatumReader %.0f B. Nothing",
                found.allocatedBytes("corvid"),
                found.allocatedBytes("avro"));
    }

    private void policies() throws Exception {
        try (Node node = node("broker,registry").withEnvironment("KAFKA_OPTS", Profile.JVM_OPTIONS)) {
            Registry registry = Registry.on(node);
            node.start();
            String line = "%s under 1 KB records: %.2f%% of %d samples. %s";
            Share id =
                    share(node, new PolicyLoad(node, registry, "schema-id", "AVRO", Orders.AVRO_SCHEMA, Orders.avro()));
            report.add(id.percent() < 5, line, "schema-id", id.percent(), id.samples(), "Under 5%");
            Share avro =
                    share(node, new PolicyLoad(node, registry, "schema", "AVRO", Orders.AVRO_SCHEMA, Orders.avro()));
            report.add(avro.percent() < 25, line, "schema with Avro", avro.percent(), avro.samples(), "Under 25%");
            Share json =
                    share(node, new PolicyLoad(node, registry, "schema", "JSON", Orders.JSON_SCHEMA, Orders.json()));
            report.note(line, "schema with JSON", json.percent(), json.samples(), "No target");
        }
    }

    private Share share(Node node, PolicyLoad load) throws Exception {
        try (load) {
            load.write(scaled(RECORDS));
            Profile profile = Profile.of(node.process().pid(), () -> load.write(scaled(RECORDS)));
            load.assertRefusesPlainBytes();
            long all = profile.samples(stack -> true);
            return new Share(100.0 * profile.samples(POLICIES.asPredicate()) / all, all);
        }
    }

    private void size() {
        try (Node smallNode = node("broker");
                Node largeNode = node("broker")) {
            SeededRegistry small = new SeededRegistry(smallNode, FEW_VERSIONS);
            SeededRegistry large = new SeededRegistry(largeNode, scaled(MANY_VERSIONS));
            small.seed();
            large.seed();
            double few = small.install();
            double many = large.install();
            report.add(
                    many < 10,
                    "Ready with %,d versions: %.1f s, with %d %.1f s. Under 10 s",
                    scaled(MANY_VERSIONS),
                    many,
                    FEW_VERSIONS,
                    few);
            for (Lookup lookup : Lookup.values()) {
                compare(lookup, small, large);
            }
        }
    }

    private void compare(Lookup lookup, SeededRegistry small, SeededRegistry large) {
        List<Double> costs = new ArrayList<>();
        List<Double> ratios = new ArrayList<>();
        for (int round = -scaled(WARM_UP_ROUNDS); round < scaled(ROUNDS); round++) {
            boolean smallFirst = round % 2 == 0;
            double first = (smallFirst ? small : large).lookUp(lookup, scaled(LOOKUPS));
            double second = (smallFirst ? large : small).lookUp(lookup, scaled(LOOKUPS));
            if (round >= 0) {
                costs.add(smallFirst ? second : first);
                ratios.add(smallFirst ? second / first : first / second);
            }
        }
        double ratio = Statistics.median(ratios);
        report.add(
                ratio < SAME_COST,
                "A look-up by %s there: %.0f µs of CPU, %.2f times that with %d. Under %.2f",
                lookup.name().toLowerCase(Locale.ROOT),
                Statistics.median(costs),
                ratio,
                FEW_VERSIONS,
                SAME_COST);
    }

    private static Node node(String features) {
        return new Node(new ServerProperties().mutualTls())
                .set("corvid.features", features)
                .set("log.dirs", Project.scratch("kafka"))
                // So that a deleted topic's gigabyte is freed at once.
                .set("log.segment.delete.delay.ms", 100)
                .set("log.initial.task.delay.ms", 0)
                .untuned();
    }

    private int scaled(int count) {
        return (int) Math.ceil(count * scale);
    }
}
