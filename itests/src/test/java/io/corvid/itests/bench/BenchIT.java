package io.corvid.itests.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Keeps the benchmark in working order. It judges no speed. */
@Tag("slow")
class BenchIT {
    @Test
    void aTinyRunReportsEveryMeasure() {
        Figures figures = new Bench(1, 0.02).run(Bench.ALL_PARTS);

        assertThat(figures.table().stream().skip(2))
                .hasSameSizeAs(Measure.values())
                .allMatch(row -> row.matches(".*( \\| [\\d.,]+){3}( \\| [\\d.]+ \\(.*\\)){2} .*: (met|MISSED) \\|"));
    }

    @Test
    void aTinyRunOfTheBareCostsReportsEach() throws Exception {
        assertThat(new BareCosts(0.02).lines()).hasSize(4).allMatch(line -> line.matches(".*: \\d+\\.\\d+ s .*"));
    }

    @Test
    void aTinyRunOfEnduranceJudgesBothQueues() {
        assertThat(new EnduranceBench(0.02).run())
                .hasSize(6)
                .allMatch(line -> line.matches(".*\\d.*(: met|: MISSED|with no error)"));
    }

    @Test
    void aTinyProfileHasEachLoad() {
        assertThat(new ProfileBench(0.02).run().stream().skip(2))
                .hasSize(6)
                .allMatch(row -> row.matches(".* \\| [1-9]\\d*( \\| \\d+%){6} \\|"));
    }

    @Test
    void aTinyRunOfTheAccessBenchmarkReportsEveryTarget() throws Exception {
        assertThat(new AccessBench(0.02).run())
                .hasSize(5)
                .allMatch(line -> line.matches(".*\\d.*: (met|MISSED)"))
                .noneMatch(line -> line.contains("NaN"));
    }

    @Test
    void aTinyRunOfTheEncryptionBenchmarkReportsEveryKind() throws Exception {
        assertThat(new EncryptionBench(1, 5).run())
                .hasSize(6)
                .allMatch(line -> line.matches(".*\\d B added.*: (met|MISSED)"))
                .noneMatch(line -> line.contains("NaN"));
    }

    @Test
    void aTinyRunOfTheMirrorsBenchmarkReportsEachLoadBesideEachPeer() {
        assertThat(new MirrorBench(1, 0.02).run())
                .hasSize(4)
                .allMatch(line -> line.matches(".*\\d records/s.*: (met|MISSED)"))
                .noneMatch(line -> line.contains("NaN"));
    }

    @Test
    void aTinyRunOfTheTieredBenchmarkReportsEveryFigure() {
        assertThat(new TieredBench(1, 0.02).run())
                .hasSize(4)
                .allMatch(line -> line.matches(".*\\d.*(: met|: MISSED|No target)"))
                .noneMatch(line -> line.contains("NaN"));
    }

    @Test
    void aTinyRunOfTheArchivesBenchmarkReportsEveryFigure() {
        assertThat(new ArchiveBench(1, 0.02).run())
                .hasSize(8)
                .allMatch(line -> line.matches(".*\\d.*(: met|: MISSED|No target)"))
                .noneMatch(line -> line.contains("NaN"));
    }

    @Test
    void aTinyRunOfTheMetricsBenchmarkReportsEveryFigure() {
        assertThat(new MetricsBench(1, 0.02).run())
                .hasSize(7)
                .allMatch(line -> line.matches(".*\\d.*(: met|: MISSED|No target)"))
                .noneMatch(line -> line.contains("NaN"));
    }

    @Test
    void aTinyRunOfTheRegistryBenchmarkReportsEveryFigure() throws Exception {
        assertThat(new RegistryBench(0.02).run())
                .hasSize(9)
                .allMatch(line -> line.matches(".*\\d.*(: met|: MISSED|No target)"))
                .noneMatch(line -> line.contains("NaN"));
    }

    @Test
    void aTinyRunOfThePlanningBenchmarkReportsEveryCase() throws Exception {
        assertThat(new PlanBench(0.02).run()).hasSize(3).allMatch(line -> line.matches(".*\\d copies.*: (met|MISSED)"));
    }
}
