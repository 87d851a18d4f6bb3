package io.corvid.broker.engine.metrics;

import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.metrics.Readings;
import io.corvid.broker.engine.policy.Screening;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** What the request path holds up or refuses. Both roles count into it. It is thread-safe. */
public final class RequestMetrics implements MetricSource {
    private static final Metric PARKED =
            Metric.gauge("corvid_parked_requests", "The requests that wait for an authorizer.");
    private static final Metric EXPIRED = Metric.counter(
            "corvid_parked_requests_expired_total", "The requests that waited for an authorizer in vain.");
    private static final Metric REFUSED_BATCHES =
            Metric.counter("corvid_refused_batches_total", "The batches that a record policy refused.", "topic");
    private static final Metric REFUSED_RECORDS = Metric.counter(
            "corvid_refused_records_total", "The records of the batches that a record policy refused.", "topic");

    private final Screening screening;
    private final LongAdder parked = new LongAdder();
    private final LongAdder expired = new LongAdder();

    public RequestMetrics(Screening screening) {
        this.screening = screening;
    }

    public void parked() {
        parked.increment();
    }

    public void unparked(int requests, boolean inVain) {
        parked.add(-requests);
        expired.add(inVain ? requests : 0);
    }

    @Override
    public List<Metric> metrics() {
        return List.of(PARKED, EXPIRED, REFUSED_BATCHES, REFUSED_RECORDS);
    }

    @Override
    public void read(Readings readings) {
        readings.add(PARKED, parked.doubleValue());
        readings.add(EXPIRED, expired.doubleValue());
        screening.refusalsByTopic().forEach((topic, count) -> {
            readings.add(REFUSED_BATCHES, (double) count.batches(), topic);
            readings.add(REFUSED_RECORDS, (double) count.records(), topic);
        });
    }
}
