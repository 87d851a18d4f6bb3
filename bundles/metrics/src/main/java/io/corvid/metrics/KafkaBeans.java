package io.corvid.metrics;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
    /** The names that are wanted, by domain and type. */
    private static final Map<String, Pattern> CHOICES = Map.of(
            "kafka.server:type=BrokerTopicMetrics", Pattern.compile("Re(plication|assignment)Bytes(In|Out)PerSec"),
            "kafka.server:type=ReplicaManager", Pattern.compile("\\w+"),
            "kafka.server:type=KafkaRequestHandlerPool", Pattern.compile("RequestHandlerAvgIdlePercent"),
            "kafka.controller:type=KafkaController", Pattern.compile("\\w+Count"),
            "kafka.controller:type=ControllerStats", Pattern.compile("\\w+PerSec"),
            "kafka.network:type=RequestMetrics", Pattern.compile("RequestsPerSec|ErrorsPerSec|TotalTimeMs"),
            "kafka.network:type=RequestChannel", Pattern.compile("RequestQueueSize"),
            "kafka.network:type=SocketServer", Pattern.compile("NetworkProcessorAvgIdlePercent"));

    private static final Set<String> OF_A_TOPIC = Set.of(
            "BytesInPerSec",
            "BytesOutPerSec",
            "BytesRejectedPerSec",
            "MessagesInPerSec",
            "FailedProduceRequestsPerSec",
            "FailedFetchRequestsPerSec");
    private static final String RATE = "PerSec";

    /** Each query walks its whole domain, which has some beans for every topic, so there is one for each. */
    List<MetricSnapshot> read() {
        Map<String, List<ObjectName>> families = Stream.of("kafka.server:*", "kafka.controller:*", "kafka.network:*")
                .flatMap(domain -> beansLike(domain).stream())
                .filter(KafkaBeans::isWanted)
                .collect(groupingBy(bean -> typeOf(bean) + ",name=" + bean.getKeyProperty("name")));
        return families.entrySet().stream()
                .map(family -> snapshot(family.getKey(), family.getValue()))
                .toList();
    }

    private static String typeOf(ObjectName bean) {
        return bean.getDomain() + ":type=" + bean.getKeyProperty("type");
    }

    private static boolean isWanted(ObjectName bean) {
        String name = requireNonNullElse(bean.getKeyProperty("name"), "");
        if (bean.getKeyProperty("topic") != null) {
            return OF_A_TOPIC.contains(name) && "BrokerTopicMetrics".equals(bean.getKeyProperty("type"));
        }
        Pattern names = CHOICES.get(typeOf(bean));
        return names != null && names.matcher(name).matches();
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
