package io.corvid.broker.engine.metrics;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.metrics.Readings;
import io.corvid.credentials.Latest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How far groups are behind in the partitions that this broker leads. Only the leader can cheaply tell a marker from a
 * record, and how old that is. The names are those that dashboards know from Kafka Lag Exporter.
 */
public final class LagMetrics implements MetricSource, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LagMetrics.class);
    private static final Metric LAG = Metric.gauge(
            "kafka_consumergroup_group_lag",
            "The offsets that a group has yet to read.",
            "group",
            "topic",
            "partition");
    private static final Metric SECONDS_BEHIND = Metric.gauge(
            "kafka_consumergroup_group_lag_seconds",
            "The age of the first record that a group has not read.",
            "group",
            "topic",
            "partition");
    private static final Metric OFFSET = Metric.gauge(
            "kafka_consumergroup_group_offset",
            "The offset that a group has committed.",
            "group",
            "topic",
            "partition");
    private static final Metric WHOLE = Metric.gauge(
            "corvid_lag_complete", "Whether every coordinator answered when this broker last asked for offsets.");
    private static final Metric AGE =
            Metric.gauge("corvid_lag_age_seconds", "How long ago this broker measured the lag that it shows.");

    /** A slow coordinator then costs freshness, and not the scrape. */
    private static final Duration PATIENCE = Duration.ofMillis(300);

    private static final Duration PATIENCE_WITH_NOTHING = Duration.ofSeconds(4);
    private static final Duration OLDEST_SHOWN = Duration.ofSeconds(150);

    private record Lag(Commits.Commit commit, Backlog backlog) {}

    private record Survey(List<Lag> lags, boolean whole, long millis) {}

    private record Place(TopicPartition partition, long offset) {}

    private final BrokerLogs logs;
    private final Commits commits;
    private final Latest<Survey> latest = new Latest<>("corvid-lag", this::survey);

    public LagMetrics(BrokerLogs logs, ClusterAccess cluster) {
        this.logs = logs;
        commits = new Commits(cluster);
    }

    @Override
    public List<Metric> metrics() {
        return List.of(LAG, SECONDS_BEHIND, OFFSET, WHOLE, AGE);
    }

    @Override
    public void read(Readings readings) {
        Predicate<Latest.Dated<Survey>> recent = dated -> dated.age().compareTo(OLDEST_SHOWN) < 0;
        Optional<Latest.Dated<Survey>> found = latest.renewed(
                        latest.known().filter(recent).isPresent() ? PATIENCE : PATIENCE_WITH_NOTHING)
                .filter(recent);
        readings.add(
                WHOLE,
                latest.failure().isEmpty()
                        && found.isPresent()
                        && found.get().value().whole());
        found.ifPresent(dated -> {
            readings.add(AGE, dated.age().toMillis() / 1000.0);
            dated.value().lags().stream()
                    .filter(lag -> logs.led(lag.commit().partition()).isPresent())
                    .forEach(lag -> add(lag, dated.value().millis(), readings));
        });
    }

    private static void add(Lag lag, long millis, Readings readings) {
        Commits.Commit commit = lag.commit();
        String[] labels = {
            commit.group(),
            commit.partition().topic(),
            Integer.toString(commit.partition().partition())
        };
        readings.add(LAG, (double) lag.backlog().records(), labels);
        readings.add(OFFSET, (double) commit.offset(), labels);
        lag.backlog().secondsAt(millis).ifPresent(seconds -> readings.add(SECONDS_BEHIND, seconds, labels));
    }

    /** The logs are read after the commits, so a fast reader is never ahead of them. */
    private Survey survey() throws IOException, ExecutionException, InterruptedException {
        Commits.Found found = commits.on(partition -> logs.led(partition).isPresent());
        Map<Place, Optional<Backlog>> known = new HashMap<>();
        List<Lag> lags = new ArrayList<>();
        for (Commits.Commit commit : found.commits()) {
            known.computeIfAbsent(new Place(commit.partition(), commit.offset()), this::backlogAt)
                    .ifPresent(backlog -> lags.add(new Lag(commit, backlog)));
        }
        return new Survey(lags, found.whole(), System.currentTimeMillis());
    }

    private Optional<Backlog> backlogAt(Place place) {
        return logs.led(place.partition()).map(log -> {
            try {
                return Backlog.in(log, place.offset());
            } catch (IOException | KafkaException e) {
                LOG.debug("Retention or compaction has changed {} while its lag was measured", place.partition(), e);
                long from = Math.max(place.offset(), log.logStartOffset());
                return new Backlog(Math.max(0, log.highWatermark() - from), OptionalLong.empty());
            }
        });
    }

    /** Call it before the logs are closed. */
    @Override
    public void close() {
        commits.close();
        latest.close();
    }
}
