package io.corvid.itests.bench;

import io.corvid.itests.support.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Measures the encrypting serdes beside the JDK's bare AES-GCM. See docs/performance.md. */
public final class EncryptionBench {
    private static final List<String> KINDS = List.of("secret", "rsa", "p256");
    private static final List<String> METHODS = List.of("encrypt", "decrypt");
    private static final int WARM_UP_ROUNDS = 6;
    private static final double TARGET = 0.8;

    private final int rounds;
    private final TimeValue turn;

    private record Series(String method, String kind, List<Double> ours, List<Double> bare, List<Double> shares) {}

    EncryptionBench(int rounds, long turnMillis) {
        this.rounds = rounds;
        turn = TimeValue.milliseconds(turnMillis);
    }

    public static void main(String[] arguments) throws RunnerException {
        new EncryptionBench(Integer.getInteger("rounds", 40), 200).run().forEach(System.out::println);
    }

    List<String> run() throws RunnerException {
        List<Series> all = METHODS.stream()
                .flatMap(method -> KINDS.stream()
                        .map(kind -> new Series(method, kind, new ArrayList<>(), new ArrayList<>(), new ArrayList<>())))
                .toList();
        for (int round = -WARM_UP_ROUNDS; round < rounds; round++) {
            for (Series series : all) {
                playRound(series, round);
            }
        }
        Report report = new Report();
        for (Series series : all) {
            List<Double> shares = series.shares().stream().sorted().toList();
            report.add(
                    Statistics.median(shares) >= TARGET,
                    "%s 1 KB, %s: %.0f ns, bare %.0f ns, speed %.2f (quartiles %.2f-%.2f), %d B added. At least %.1f",
                    series.method(),
                    series.kind(),
                    Statistics.median(series.ours()),
                    Statistics.median(series.bare()),
                    Statistics.median(shares),
                    shares.get(shares.size() / 4),
                    shares.get(shares.size() * 3 / 4),
                    Encryptions.Ours.added(series.kind()),
                    TARGET);
        }
        return report.lines();
    }

    /** Two short turns make one ratio, so that a slow spell of the machine cancels out. */
    private void playRound(Series series, int round) throws RunnerException {
        boolean oursFirst = round % 2 == 0;
        double first = nanos(series.method() + (oursFirst ? "" : "Bare"), series.kind());
        double second = nanos(series.method() + (oursFirst ? "Bare" : ""), series.kind());
        if (round >= 0) {
            series.ours().add(oursFirst ? first : second);
            series.bare().add(oursFirst ? second : first);
            series.shares().add(oursFirst ? second / first : first / second);
        }
    }

    /** In this JVM, where both sides run the same compiled cipher. A fork for each turn would take an hour. */
    private double nanos(String method, String kind) throws RunnerException {
        return new Runner(new OptionsBuilder()
                        .include(Encryptions.class.getName() + "." + method + "$")
                        .param("kind", kind)
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.NANOSECONDS)
                        .forks(0)
                        .warmupIterations(0)
                        .measurementIterations(1)
                        .measurementTime(turn)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getScore();
    }
}
