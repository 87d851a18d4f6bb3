package io.corvid.audit;

import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.metrics.Readings;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** How full the journal is, and how far behind each provider. */
record AuditMetrics(Progress progress, Supplier<Optional<Usage>> journal) implements MetricSource {
    private static final Metric BACKLOG =
            Metric.gauge("corvid_audit_backlog_events", "The events that a provider has not taken.", "provider");
    private static final Metric FAILING = Metric.gauge(
            "corvid_audit_provider_failing", "Whether a provider is missing, or its last batch failed.", "provider");
    private static final Metric SIZE = Metric.gauge("corvid_audit_journal_bytes", "The size of the audit journal.");
    private static final Metric UNDELIVERED = Metric.gauge(
            "corvid_audit_journal_held_bytes", "The part of the journal that cannot be trimmed to make room.");
    private static final Metric LIMIT =
            Metric.gauge("corvid_audit_journal_limit_bytes", "The size that the audit journal may have.");
    private static final Metric LOST =
            Metric.counter("corvid_audit_lost_events_total", "The events that could not be written.");

    record Usage(long bytes, long heldBytes, long limitBytes, long lost) {}

    @Override
    public List<Metric> metrics() {
        return List.of(BACKLOG, FAILING, SIZE, UNDELIVERED, LIMIT, LOST);
    }

    @Override
    public void read(Readings readings) {
        for (String provider : progress.providers()) {
            readings.add(BACKLOG, (double) progress.backlog(provider), provider);
            readings.add(FAILING, progress.trouble(provider).isPresent(), provider);
        }
        journal.get().ifPresent(usage -> {
            readings.add(SIZE, (double) usage.bytes());
            readings.add(UNDELIVERED, (double) usage.heldBytes());
            readings.add(LIMIT, (double) usage.limitBytes());
            readings.add(LOST, (double) usage.lost());
        });
    }
}
