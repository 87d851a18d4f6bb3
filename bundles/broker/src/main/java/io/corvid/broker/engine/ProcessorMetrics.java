package io.corvid.broker.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.broker.net.Traffic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.apache.kafka.common.MetricName;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.Measurable;
import org.apache.kafka.common.metrics.MeasurableStat;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.metrics.Sensor;
import org.apache.kafka.common.metrics.internals.IntGaugeSuite;
import org.apache.kafka.common.metrics.stats.Avg;
import org.apache.kafka.common.metrics.stats.CumulativeSum;
import org.apache.kafka.common.metrics.stats.Max;
import org.apache.kafka.common.metrics.stats.Meter;
import org.apache.kafka.common.network.CipherInformation;
import org.apache.kafka.common.network.ClientInformation;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.server.metrics.KafkaMetricsGroup;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * For one event loop, the metrics of one of Kafka's network threads, under their names, so that dashboards go on
 * working. Traffic is recorded in sums a few times a second, since a sensor costs too much to call for each request.
 *
 * <p>Kafka names them from a client's side: a "request" is something sent, and a "response" something received.
 */
final class ProcessorMetrics implements AutoCloseable {
    static final String GROUP = "socket-server-metrics";
    static final String IDLE_RATIO = "io-wait-ratio";

    private static final Logger LOG = LoggerFactory.getLogger(ProcessorMetrics.class);
    private static final int MOST_DISTINCT_CLIENTS = 100;
    private static final KafkaMetricsGroup PROCESSORS = new KafkaMetricsGroup("kafka.network", "Processor");
    private static final KafkaMetricsGroup CHANNEL = new KafkaMetricsGroup("kafka.network", "RequestChannel");

    private final Metrics metrics;
    private final Map<String, String> tags = new LinkedHashMap<>();
    private final List<Runnable> removals = new ArrayList<>();
    private final AtomicInteger connections = new AtomicInteger();
    private final Sensor created;
    private final Sensor closed;
    private final Sensor authenticated;
    private final Sensor authenticatedOnce;
    private final Sensor failed;
    private final Sensor operations;
    private final Sensor bytesSent;
    private final Sensor sends;
    private final Sensor largestSend;
    private final Sensor bytesReceived;
    private final Sensor receives;
    private final Sensor polls;
    private final Sensor waiting;
    private final Sensor working;
    private final IntGaugeSuite<CipherInformation> byCipher;
    private final IntGaugeSuite<ClientInformation> bySoftware;
    private long reportedNanos = System.nanoTime();

    ProcessorMetrics(Metrics metrics, ListenerName listener, int id, IntSupplier waitingReplies) {
        this.metrics = metrics;
        tags.put("listener", listener.value());
        tags.put("networkProcessor", Integer.toString(id));
        created = meter("connection-creation");
        closed = meter("connection-close");
        authenticated = meter("successful-authentication");
        authenticatedOnce = sensor("successful-authentication-no-reauth-total", new CumulativeSum());
        failed = meter("failed-authentication");
        operations = meter("network-io");
        bytesSent = meter("outgoing-byte");
        sends = meter("request");
        largestSend = sensor("request-size-max", new Max());
        bytesReceived = meter("incoming-byte");
        receives = meter("response");
        polls = meter("select");
        waiting = timeShare("io-wait");
        working = timeShare("io");
        byCipher = suite(cipher -> name("connections", "cipher", cipher.cipher(), "protocol", cipher.protocol()));
        bySoftware = suite(client -> name(
                "connections",
                "clientSoftwareName",
                client.softwareName(),
                "clientSoftwareVersion",
                client.softwareVersion()));
        addDerived(id, waitingReplies);
    }

    private void addDerived(int id, IntSupplier waitingReplies) {
        gauge("connection-count", connections::get);
        gauge("request-size-avg", () -> value("outgoing-byte-rate") / value("request-rate"));
        gauge("io-wait-time-ns-avg", () -> SECONDS.toNanos(1) * value(IDLE_RATIO) / value("select-rate"));
        gauge("io-time-ns-avg", () -> SECONDS.toNanos(1) * value("io-ratio") / value("select-rate"));

        // Only SASL sessions expire and re-authenticate, but Kafka has these for every listener.
        meter("successful-reauthentication");
        meter("failed-reauthentication");
        sensor("reauthentication-latency-avg", new Avg());
        sensor("reauthentication-latency-max", new Max());
        sensor("expired-connections-killed-count", new CumulativeSum());

        Map<String, String> processor = Map.of("networkProcessor", Integer.toString(id));
        PROCESSORS.newGauge("IdlePercent", () -> Math.min(1, value(IDLE_RATIO)), processor);
        removals.add(() -> PROCESSORS.removeMetric("IdlePercent", processor));
        Map<String, String> channel = Map.of("processor", Integer.toString(id));
        CHANNEL.newGauge("ResponseQueueSize", waitingReplies::getAsInt, channel);
        removals.add(() -> CHANNEL.removeMetric("ResponseQueueSize", channel));
    }

    void opened(ClientInformation software) {
        connections.incrementAndGet();
        created.record();
        bySoftware.increment(software);
    }

    void authenticated(CipherInformation cipher) {
        authenticated.record();
        authenticatedOnce.record();
        byCipher.increment(cipher);
    }

    void authenticationFailed() {
        failed.record();
    }

    void softwareChanged(ClientInformation before, ClientInformation now) {
        bySoftware.decrement(before);
        bySoftware.increment(now);
    }

    void closed(ClientInformation software, @Nullable CipherInformation cipher) {
        connections.decrementAndGet();
        closed.record();
        bySoftware.decrement(software);
        if (cipher != null) {
            byCipher.decrement(cipher);
        }
    }

    void report(Traffic traffic) {
        long now = System.nanoTime();
        record(operations, traffic.framesReceived() + traffic.repliesSent());
        record(bytesSent, traffic.bytesSent());
        record(sends, traffic.repliesSent());
        record(largestSend, traffic.largestReply());
        record(bytesReceived, traffic.bytesReceived());
        record(receives, traffic.framesReceived());
        record(polls, traffic.polls());
        record(waiting, traffic.waitNanos());
        record(working, now - reportedNanos - traffic.waitNanos());
        reportedNanos = now;
    }

    private static void record(Sensor sensor, long amount) {
        if (amount > 0) {
            sensor.record((double) amount);
        }
    }

    @Override
    public void close() {
        removals.forEach(Runnable::run);
    }

    private Sensor meter(String base) {
        Sensor sensor = sensor(base);
        sensor.add(new Meter(name(base + "-rate"), name(base + "-total")));
        return sensor;
    }

    private Sensor timeShare(String base) {
        Sensor sensor = sensor(base);
        sensor.add(new Meter(NANOSECONDS, name(base + "-ratio"), name(base + "-time-ns-total")));
        return sensor;
    }

    private Sensor sensor(String metric, MeasurableStat statistic) {
        Sensor sensor = sensor(metric);
        sensor.add(name(metric), statistic);
        return sensor;
    }

    private Sensor sensor(String base) {
        Sensor sensor = metrics.sensor("corvid:" + base + ":" + tags);
        removals.add(() -> metrics.removeSensor(sensor.name()));
        return sensor;
    }

    private void gauge(String metric, DoubleSupplier value) {
        metrics.addMetric(name(metric), (Measurable) (config, now) -> value.getAsDouble());
        removals.add(() -> metrics.removeMetric(name(metric)));
    }

    private <K> IntGaugeSuite<K> suite(Function<K, MetricName> naming) {
        IntGaugeSuite<K> suite = new IntGaugeSuite<>(LOG, GROUP, metrics, naming, MOST_DISTINCT_CLIENTS);
        removals.add(suite::close);
        return suite;
    }

    private double value(String metric) {
        KafkaMetric found = metrics.metric(name(metric));
        return found == null ? 0 : (Double) found.metricValue();
    }

    private MetricName name(String metric, String... extraTags) {
        Map<String, String> all = new LinkedHashMap<>();
        for (int i = 0; i < extraTags.length; i += 2) {
            all.put(extraTags[i], extraTags[i + 1]);
        }
        all.putAll(tags);
        return metrics.metricName(metric, GROUP, all);
    }
}
