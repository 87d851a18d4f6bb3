package io.corvid.s3.tiered;

import io.corvid.api.health.Health;
import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.metrics.Readings;
import java.util.List;

/** The figures of the status. A partition's remote bytes and backlog come from its leader alone. */
record TieredMetrics(Tiers tiers) implements MetricSource {
    private static final Metric HEALTHY =
            Metric.gauge("corvid_tiered_healthy", "Whether the bucket answers, and copies, reads and deletions work.");
    private static final Metric LOCAL =
            Metric.gauge("corvid_tiered_local_bytes", "What the tiered partitions take on this broker.");
    private static final Metric REMOTE = Metric.gauge(
            "corvid_tiered_remote_bytes", "What the partitions that this broker leads have in the bucket.");
    private static final Metric BACKLOG =
            Metric.gauge("corvid_tiered_backlog_bytes", "The size of the closed segments that wait for their upload.");
    private static final Metric BACKLOG_SEGMENTS =
            Metric.gauge("corvid_tiered_backlog_segments", "The closed segments that wait for their upload.");
    private static final Metric HITS = Metric.counter(
            "corvid_tiered_cache_hits_total", "The chunks that were there or on their way when they were wanted.");
    private static final Metric MISSES =
            Metric.counter("corvid_tiered_cache_misses_total", "The chunks that a reader had to ask the bucket for.");

    @Override
    public List<Metric> metrics() {
        return List.of(HEALTHY, LOCAL, REMOTE, BACKLOG, BACKLOG_SEGMENTS, HITS, MISSES);
    }

    @Override
    public void read(Readings readings) {
        readings.add(HEALTHY, tiers.health().state() == Health.State.READY);
        Reader.Lookups lookups = tiers.lookups();
        readings.add(HITS, (double) lookups.hits());
        readings.add(MISSES, (double) lookups.misses());
        tiers.usage().ifPresent(usage -> {
            readings.add(LOCAL, (double) usage.localBytes());
            readings.add(REMOTE, (double) usage.remoteBytes());
            readings.add(BACKLOG, (double) usage.backlogBytes());
            readings.add(BACKLOG_SEGMENTS, usage.backlogSegments());
        });
    }
}
