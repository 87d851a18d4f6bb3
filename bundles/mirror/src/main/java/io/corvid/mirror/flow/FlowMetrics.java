package io.corvid.mirror.flow;

import io.corvid.mirror.config.FlowSettings;
import io.corvid.mirror.position.Standing.Lag;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.apache.kafka.common.metrics.Gauge;
import org.apache.kafka.common.metrics.JmxReporter;
import org.apache.kafka.common.metrics.KafkaMetricsContext;
import org.apache.kafka.common.metrics.MetricConfig;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.utils.Time;

/** The MBean {@code corvid.mirror:type=flow,source=A,target=B}. */
final class FlowMetrics implements AutoCloseable {
    record Figures(long records, long millis, long surveyedAt) {}

    private final Metrics metrics = new Metrics(
            new MetricConfig(), List.of(new JmxReporter()), Time.SYSTEM, new KafkaMetricsContext("corvid.mirror"));
    private volatile Figures figures = new Figures(0, 0, 0);

    FlowMetrics(FlowSettings flow, BooleanSupplier healthy) {
        Map<String, LongSupplier> gauges = Map.of(
                "healthy", () -> healthy.getAsBoolean() ? 1 : 0,
                "lag-records", () -> figures.records(),
                "lag-ms", () -> figures.millis(),
                "last-survey-timestamp-ms", () -> figures.surveyedAt());
        gauges.forEach((name, value) -> metrics.addMetric(
                metrics.metricName(name, "flow", "", "source", flow.source(), "target", flow.target()),
                (Gauge<Long>) (config, now) -> value.getAsLong()));
    }

    Figures figures() {
        return figures;
    }

    void show(List<Lag> lags, long surveyedAt) {
        figures = new Figures(
                lags.stream().mapToLong(Lag::records).sum(),
                lags.stream().mapToLong(Lag::millis).max().orElse(0),
                surveyedAt);
    }

    @Override
    public void close() {
        metrics.close();
    }
}
