package io.corvid.metrics;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.Quantile;
import io.prometheus.metrics.model.snapshots.Quantiles;
import io.prometheus.metrics.model.snapshots.SummarySnapshot;
import io.prometheus.metrics.model.snapshots.SummarySnapshot.SummaryDataPointSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/**
 * The most watched of Kafka's own MBeans, under the names that the JMX exporter's rules for Kafka give them. A topic's
 * rates come without their total, which would make every sum twice as large.
 */
record KafkaBeans(MBeanServer server) {
    private record Choice(String pattern, Predicate<String> names) {
        Choice(String pattern, String names) {
            this(pattern, Pattern.compile(names).asMatchPredicate());
        }
    }

    private static final List<Choice> CHOICES = List.of(
            new Choice(
                    "kafka.server:type=BrokerTopicMetrics,topic=*,*",
                    "(BytesIn|BytesOut|BytesRejected|MessagesIn|FailedProduceRequests|FailedFetchRequests)PerSec"),
            new Choice("kafka.server:type=BrokerTopicMetrics,name=*", "Re(plication|assignment)Bytes(In|Out)PerSec"),
            new Choice("kafka.server:type=ReplicaManager,*", "\\w+"),
            new Choice("kafka.server:type=KafkaRequestHandlerPool,*", "RequestHandlerAvgIdlePercent"),
            new Choice("kafka.controller:type=KafkaController,*", "\\w+Count"),
            new Choice("kafka.controller:type=ControllerStats,*", "\\w+PerSec"),
            new Choice("kafka.network:type=RequestMetrics,*", "RequestsPerSec|ErrorsPerSec|TotalTimeMs"),
            new Choice("kafka.network:type=RequestChannel,*", "RequestQueueSize"),
            new Choice("kafka.network:type=SocketServer,*", "NetworkProcessorAvgIdlePercent"));

    private static final String RATE = "PerSec";

    List<MetricSnapshot> read() {
        Map<String, List<ObjectName>> families = new HashMap<>();
        for (Choice choice : CHOICES) {
            for (ObjectName bean : beansLike(choice.pattern())) {
                String name = bean.getKeyProperty("name");
                if (name != null && choice.names().test(name)) {
                    String family = bean.getDomain() + ":type=" + bean.getKeyProperty("type") + ",name=" + name;
                    families.computeIfAbsent(family, any -> new ArrayList<>()).add(bean);
                }
            }
        }
        return families.entrySet().stream()
                .map(family -> snapshot(family.getKey(), family.getValue()))
                .toList();
    }

    private Set<ObjectName> beansLike(String pattern) {
        try {
            return server.queryNames(new ObjectName(pattern), null);
        } catch (MalformedObjectNameException e) {
            throw new IllegalStateException(pattern, e);
        }
    }

    private MetricSnapshot snapshot(String family, List<ObjectName> beans) {
        String name =
                family.replaceAll("\\.|:type=|,name=", "_").replace(RATE, "").toLowerCase(Locale.ROOT);
        String help = "Kafka's " + family + ".";
        if (family.endsWith(RATE)) {
            CounterSnapshot.Builder counter =
                    CounterSnapshot.builder().name(name).help(help);
            beans.forEach(bean -> number(bean, "Count")
                    .ifPresent(count -> counter.dataPoint(new CounterDataPointSnapshot(count, labels(bean), null, 0))));
            return counter.build();
        }
        if (family.endsWith("TimeMs")) {
            SummarySnapshot.Builder summary =
                    SummarySnapshot.builder().name(name).help(help);
            beans.forEach(bean -> times(bean).ifPresent(summary::dataPoint));
            return summary.build();
        }
        // This one is a meter, whose rate is the share.
        String attribute = family.endsWith("RequestHandlerAvgIdlePercent") ? "OneMinuteRate" : "Value";
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
        beans.forEach(bean -> number(bean, attribute)
                .ifPresent(value -> gauge.dataPoint(new GaugeDataPointSnapshot(value, labels(bean), null))));
        return gauge.build();
    }

    /** Nothing for a kind of request that has never come. */
    private Optional<SummaryDataPointSnapshot> times(ObjectName bean) {
        return number(bean, "Count")
                .filter(count -> count > 0)
                .map(count -> SummaryDataPointSnapshot.builder()
                        .count(count.longValue())
                        .labels(labels(bean))
                        .quantiles(Quantiles.of(
                                new Quantile(0.5, number(bean, "50thPercentile").orElse(Double.NaN)),
                                new Quantile(
                                        0.99, number(bean, "99thPercentile").orElse(Double.NaN))))
                        .build());
    }

    /** Nothing if the bean has just gone, with its topic or its broker. */
    private Optional<Double> number(ObjectName bean, String attribute) {
        try {
            return server.getAttribute(bean, attribute) instanceof Number number
                    ? Optional.of(number.doubleValue())
                    : Optional.empty();
        } catch (JMException | JMRuntimeException gone) {
            return Optional.empty();
        }
    }

    private static Labels labels(ObjectName bean) {
        Labels.Builder labels = Labels.builder();
        bean.getKeyPropertyList().forEach((key, value) -> {
            if (!key.equals("type") && !key.equals("name")) {
                labels.label(key, value);
            }
        });
        return labels.build();
    }
}
