package io.corvid.mirror.flow;

import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.metrics.Readings;
import java.util.List;

/** Each node tells whether its worker of a flow is well. The flow's leader alone tells the lag. */
public record MirrorMetrics(List<Flow> flows) implements MetricSource {
    private static final Metric HEALTHY =
            Metric.gauge("corvid_mirror_healthy", "Whether this node knows of no fault of a flow.", "source", "target");
    private static final Metric PAUSED =
            Metric.gauge("corvid_mirror_paused", "Whether a flow is paused.", "source", "target");
    private static final Metric LAG =
            Metric.gauge("corvid_mirror_lag_records", "The records that the target lacks.", "source", "target");
    private static final Metric SECONDS_BEHIND = Metric.gauge(
            "corvid_mirror_lag_seconds", "The longest that a record has waited to be mirrored.", "source", "target");
    private static final Metric SURVEYED = Metric.gauge(
            "corvid_mirror_survey_timestamp_seconds", "When the source last answered a survey.", "source", "target");

    @Override
    public List<Metric> metrics() {
        return List.of(HEALTHY, PAUSED, LAG, SECONDS_BEHIND, SURVEYED);
    }

    @Override
    public void read(Readings readings) {
        for (Flow flow : flows) {
            String[] labels = {flow.settings().source(), flow.settings().target()};
            if (flow.settings().enabled()) {
                readings.add(HEALTHY, flow.faults().isEmpty(), labels);
                readings.add(PAUSED, flow.isPaused(), labels);
                flow.figuresIfLeading().ifPresent(figures -> {
                    readings.add(LAG, (double) figures.records(), labels);
                    readings.add(SECONDS_BEHIND, figures.millis() / 1000.0, labels);
                    readings.add(SURVEYED, figures.surveyedAt() / 1000.0, labels);
                });
            }
        }
    }
}
