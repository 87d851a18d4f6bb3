package io.corvid.api.metrics;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A bundle's figures. Publish it as a service, and the feature {@code metrics} shows them over JMX and to Prometheus.
 *
 * <p>Calls come one at a time, on a thread of their own, and only when someone asks. A source that throws, takes over
 * five seconds or gives over 2,000,000 series is left out of that answer, and {@code corvid_metrics_source_up} names
 * its bundle.
 */
@ConsumerType
public interface MetricSource {
    /** All that {@link #read} may give. It is asked once. Several sources may declare the same metric. */
    List<Metric> metrics();

    void read(Readings readings);
}
