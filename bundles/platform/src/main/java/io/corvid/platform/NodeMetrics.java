package io.corvid.platform;

import static java.util.stream.Collectors.toMap;

import io.corvid.api.health.Health;
import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.metrics.Readings;
import io.corvid.api.node.Node;
import io.corvid.credentials.NodeIds;
import io.corvid.platform.health.Finding;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** What {@code corvid status} and {@code corvid bundle list} say, as figures. */
@Component
public final class NodeMetrics implements MetricSource {
    private static final Metric INFO =
            Metric.gauge("corvid_node_info", "The release and the id of the node.", "version", "node");
    private static final Metric READY = Metric.gauge("corvid_node_ready", "Whether every feature of the node serves.");
    private static final Metric CHECK = Metric.gauge(
            "corvid_health_state", "1 for the state of a line of the status, and 0 for the others.", "check", "state");
    private static final Metric ACTIVE =
            Metric.gauge("corvid_bundle_active", "Whether a bundle runs and has not failed.", "bundle", "version");
    private static final Metric SWAPS = Metric.counter(
            "corvid_bundle_swaps_total",
            "The changes that installed, replaced, restarted or removed a bundle.",
            "bundle",
            "outcome");

    private final NodeManager node;
    private final String version;
    private final String id;

    @Activate
    public NodeMetrics(BundleContext context, @Reference NodeManager node, @Reference Node settings) {
        this.node = node;
        version = context.getBundle().getVersion().toString();
        id = NodeIds.in(settings.kafkaSettings());
    }

    @Override
    public List<Metric> metrics() {
        return List.of(INFO, READY, CHECK, ACTIVE, SWAPS);
    }

    @Override
    public void read(Readings readings) {
        NodeStatus status = node.status();
        readings.add(INFO, 1, version, id);
        readings.add(READY, status.obstacles().isEmpty());
        // Of a bundle's several checks the worst counts, and the states are in that order.
        status.findings().stream()
                .collect(toMap(
                        Finding::bundle,
                        each -> each.health().state(),
                        BinaryOperator.maxBy(Comparator.<Health.State>naturalOrder())))
                .forEach((check, worst) -> Stream.of(Health.State.values())
                        .forEach(state -> readings.add(
                                CHECK, state == worst, check, state.name().toLowerCase(Locale.ROOT))));
        Set<String> broken = status.broken();
        status.plan()
                .bundles()
                .forEach((name, entry) -> readings.add(
                        ACTIVE,
                        !broken.contains(name),
                        name,
                        entry.jar().version().toString()));
        SwapCounts swaps = node.swaps();
        Stream.concat(status.plan().bundles().keySet().stream(), swaps.bundles().stream())
                .forEach(bundle -> {
                    readings.add(SWAPS, (double) swaps.of(bundle, true), bundle, "success");
                    readings.add(SWAPS, (double) swaps.of(bundle, false), bundle, "rolled_back");
                });
    }
}
