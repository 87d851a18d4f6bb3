package io.corvid.itests.bench;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** What JMH finds for one call of each benchmark method of a class, by the method's name. */
record Microbenchmarks(Map<String, RunResult> results) {
    static Microbenchmarks run(Class<?> benchmarks, double scale) throws RunnerException {
        TimeValue each = TimeValue.milliseconds((long) (1000 * scale));
        var runner = new Runner(new OptionsBuilder()
                .include(benchmarks.getName())
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MICROSECONDS)
                .addProfiler(GCProfiler.class)
                .forks(scale < 1 ? 1 : 3)
                .warmupIterations(3)
                .warmupTime(each)
                .measurementIterations(5)
                .measurementTime(each)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build());
        return new Microbenchmarks(runner.run().stream()
                .collect(toMap(result -> result.getPrimaryResult().getLabel(), result -> result)));
    }

    double micros(String method) {
        return results.get(method).getPrimaryResult().getScore();
    }

    double allocatedBytes(String method) {
        return results.get(method)
                .getSecondaryResults()
                .get("gc.alloc.rate.norm")
                .getScore();
    }
}
