package io.corvid.itests.plugins.gauges;

import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.metrics.Readings;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** A source of metrics that its manifest can tell to misbehave. */
@Component
public final class Gauges implements MetricSource {
    public static final String NAME = "com.example.gauges";
    public static final String BEHAVIOUR = "Test-Behaviour";

    private static final Metric QUEUE = Metric.gauge("example_queue_length", "A figure of a plugin.", "queue");

    private final String behaviour;
    private final CountDownLatch stopped = new CountDownLatch(1);

    @Activate
    public Gauges(BundleContext context) {
        behaviour = String.valueOf(context.getBundle().getHeaders().get(BEHAVIOUR));
    }

    @Deactivate
    void stop() {
        stopped.countDown();
    }

    @Override
    public List<Metric> metrics() {
        return List.of(QUEUE);
    }

    @Override
    public void read(Readings readings) {
        readings.add(QUEUE, 7, "in");
        readings.add(QUEUE, 8, "in");
        if (behaviour.equals("throw")) {
            throw new IllegalStateException("the queue is gone");
        }
        try {
            if (behaviour.equals("hang")) {
                stopped.await();
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
