package io.corvid.s3.archive.node;

import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.metrics.Readings;
import io.corvid.transfer.journal.Entries;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** This node's share of the archives, and the restores that it was given. */
record ArchiveMetrics(Supplier<Optional<Overseer>> overseer) implements MetricSource {
    private static final Metric HEALTHY =
            Metric.gauge("corvid_archive_healthy", "Whether nothing holds up an archive on this node.", "archive");
    private static final Metric PAUSED =
            Metric.gauge("corvid_archive_paused", "Whether an archive is paused.", "archive");
    private static final Metric PARTITIONS =
            Metric.gauge("corvid_archive_partitions", "The partitions that this node writes to an archive.", "archive");
    private static final Metric STAGE = Metric.gauge(
            "corvid_archive_restore_stage", "1 for the stage of a restore, and 0 for the others.", "archive", "stage");
    private static final Metric WRITTEN = Metric.gauge(
            "corvid_archive_restore_written_records", "The records that a restore has written.", "archive");
    private static final Metric PLANNED = Metric.gauge(
            "corvid_archive_restore_planned_records", "The records that a restore is to write.", "archive");

    @Override
    public List<Metric> metrics() {
        return List.of(HEALTHY, PAUSED, PARTITIONS, STAGE, WRITTEN, PLANNED);
    }

    @Override
    public void read(Readings readings) {
        overseer.get().ifPresent(running -> {
            Entries entries = running.lastRead();
            for (String name : entries.all(Shelves.ARCHIVE).keySet()) {
                readings.add(
                        HEALTHY,
                        running.followsJournal() && running.troubleOf(name).isEmpty(),
                        name);
                readings.add(PAUSED, entries.get(Shelves.PAUSED, name).isPresent(), name);
                readings.add(PARTITIONS, running.partitionsOf(name), name);
            }
            entries.all(Shelves.ORDER).forEach((name, order) -> {
                if (order.node().equals(running.site().node())) {
                    add(name, Shelves.progressOf(entries, name, order), readings);
                }
            });
        });
    }

    private static void add(String name, Shelves.Progress restore, Readings readings) {
        for (Shelves.Stage stage : Shelves.Stage.values()) {
            readings.add(STAGE, stage == restore.stage(), name, stage.name().toLowerCase(Locale.ROOT));
        }
        readings.add(WRITTEN, (double) restore.written(), name);
        readings.add(PLANNED, (double) restore.total(), name);
    }
}
