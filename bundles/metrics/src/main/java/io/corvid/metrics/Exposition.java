package io.corvid.metrics;

import static java.util.function.Function.identity;

import io.corvid.api.metrics.Metric;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmBufferPoolMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes Prometheus's text format. It is thread-safe. */
final class Exposition {
    private static final Logger LOG = LoggerFactory.getLogger(Exposition.class);

    private final PrometheusRegistry jvm = new PrometheusRegistry();
    private final KafkaBeans kafka = new KafkaBeans(ManagementFactory.getPlatformMBeanServer());

    Exposition() {
        // The library's figures on threads stop the JVM to look for deadlocks, and others leave listeners behind.
        JvmMemoryMetrics.builder().register(jvm);
        JvmBufferPoolMetrics.builder().register(jvm);
        JvmGarbageCollectorMetrics.builder().register(jvm);
        ProcessMetrics.builder().register(jvm);
    }

    /** Kafka's figures are read while the sources' are still coming. */
    void write(Supplier<Figures> coming, OutputStream out) throws IOException {
        List<MetricSnapshot> kafkas = kafka.read();
        Figures figures = coming.get();
        Map<String, MetricSnapshot> byName = new HashMap<>();
        Stream.of(
                        jvm.scrape().stream(),
                        kafkas.stream(),
                        figures.metrics().stream().flatMap(metric -> snapshot(metric, figures.of(metric)).stream()))
                .flatMap(identity())
                .forEach(each -> byName.putIfAbsent(each.getMetadata().getPrometheusName(), each));
        PrometheusTextFormatWriter.create()
                .write(out, new MetricSnapshots(byName.values()), EscapingScheme.UNDERSCORE_ESCAPING);
    }

    private static Optional<MetricSnapshot> snapshot(Metric metric, Map<List<String>, Double> series) {
        try {
            if (metric.isCounter()) {
                CounterSnapshot.Builder counter = CounterSnapshot.builder()
                        .name(metric.name().replaceFirst("_total$", ""))
                        .help(metric.help());
                series.forEach((labels, value) -> counter.dataPoint(
                        new CounterDataPointSnapshot(value, Labels.of(metric.labels(), labels), null, 0)));
                return Optional.of(counter.build());
            }
            GaugeSnapshot.Builder gauge =
                    GaugeSnapshot.builder().name(metric.name()).help(metric.help());
            series.forEach((labels, value) ->
                    gauge.dataPoint(new GaugeDataPointSnapshot(value, Labels.of(metric.labels(), labels), null)));
            return Optional.of(gauge.build());
        } catch (IllegalArgumentException e) {
            LOG.warn("The metric {} is left out: {}", metric.name(), e.getMessage());
            return Optional.empty();
        }
    }
}
