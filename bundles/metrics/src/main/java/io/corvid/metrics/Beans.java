package io.corvid.metrics;

import io.corvid.api.metrics.Metric;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one MBean for each metric. One for each series would add tens of thousands to Kafka's own. */
final class Beans {
    private static final Logger LOG = LoggerFactory.getLogger(Beans.class);

    private final MBeanServer server;
    private final Function<Metric, Figures> reader;
    private final Set<Metric> shown = new HashSet<>();

    Beans(MBeanServer server, Function<Metric, Figures> reader) {
        this.server = server;
        this.reader = reader;
    }

    /** One thread at a time may call it. */
    void show(Set<Metric> wanted) {
        try {
            for (Metric metric : Set.copyOf(shown)) {
                if (!wanted.contains(metric) && shown.remove(metric)) {
                    server.unregisterMBean(nameOf(metric));
                }
            }
            for (Metric metric : wanted) {
                if (shown.add(metric)) {
                    server.registerMBean(
                            new MetricBean(metric, () -> reader.apply(metric).of(metric)), nameOf(metric));
                }
            }
        } catch (JMException e) {
            LOG.warn("A metric cannot be shown over JMX: {}", e.toString());
        }
    }

    private static ObjectName nameOf(Metric metric) throws MalformedObjectNameException {
        return new ObjectName("corvid.metrics", "name", metric.name());
    }
}
