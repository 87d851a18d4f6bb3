package io.corvid.broker.engine.audit;

import static java.util.stream.Collectors.joining;

import io.corvid.broker.engine.Release;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import kafka.network.SocketServer;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.metrics.CompoundStat;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.MetricConfig;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.metrics.MetricsReporter;
import org.apache.kafka.common.metrics.Sensor;
import org.apache.kafka.common.network.KafkaChannel;
import org.apache.kafka.common.protocol.Errors;
import org.ietf.jgss.GSSException;

/**
 * Audits the SASL logins that fail, of any mechanism. Kafka tells only a sensor of them, on the network thread and
 * while the connection is still there, so this joins that sensor and then looks for the connection.
 */
public final class SaslFailures implements MetricsReporter {
    private static final Pattern FAILURES = Pattern.compile("(failed-(?:re)?authentication)-total");

    private final Metrics metrics;
    private final Supplier<Stream<SocketServer>> servers;
    private final UsageAuditor usage;

    public SaslFailures(Metrics metrics, Supplier<Stream<SocketServer>> servers, UsageAuditor usage) {
        this.metrics = metrics;
        this.servers = servers;
        this.usage = usage;
    }

    @Override
    public void metricChange(KafkaMetric metric) {
        Matcher name = FAILURES.matcher(metric.metricName().name());
        String listener = metric.metricName().tags().get("listener");
        String processor = metric.metricName().tags().get("networkProcessor");
        if (name.matches() && listener != null && processor != null) {
            Sensor sensor =
                    metrics.getSensor(name.group(1) + ":listener-" + listener + "networkProcessor-" + processor);
            if (sensor != null) {
                sensor.add(new Lookout(listener, Integer.parseInt(processor)));
            }
        }
    }

    /** It has no metric of its own. */
    private final class Lookout implements CompoundStat {
        private final String listener;
        private final int processorId;
        private final Set<KafkaChannel> reported = Collections.newSetFromMap(new WeakHashMap<>());

        Lookout(String listener, int processorId) {
            this.listener = listener;
            this.processorId = processorId;
        }

        @Override
        public void record(MetricConfig config, double value, long timeMs) {
            servers.get()
                    .flatMap(server -> Release.processors(server, listener))
                    .filter(processor -> processor != null && processor.id() == processorId)
                    .flatMap(processor -> processor.selector().channels().stream())
                    .forEach(this::report);
        }

        private void report(KafkaChannel channel) {
            AuthenticationException failure = channel.state().exception();
            if (failure != null && !(failure instanceof SslAuthenticationException) && reported.add(channel)) {
                usage.saslFailed(
                        listener,
                        channel.socketAddress().getHostAddress(),
                        Errors.forException(failure),
                        reason(failure));
            }
        }

        @Override
        public List<NamedMeasurable> stats() {
            return List.of();
        }
    }

    /** Only Kerberos's own cause is added: another may quote what the client sent. */
    private static String reason(AuthenticationException failure) {
        return Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(cause -> cause.equals(failure) || cause instanceof GSSException)
                .map(Throwable::getMessage)
                .collect(joining(": "));
    }

    @Override
    public void init(List<KafkaMetric> existing) {
        // It is added before any socket server is made.
    }

    @Override
    public void metricRemoval(KafkaMetric metric) {
        // A lookout goes with its sensor.
    }

    @Override
    public void configure(Map<String, ?> settings) {
        // It has no settings.
    }

    @Override
    public void close() {
        // It holds nothing.
    }
}
