package io.corvid.s3.archive.connect;

import static java.util.Objects.requireNonNull;

import io.corvid.s3.archive.format.Archive;
import io.corvid.s3.archive.record.Timer;
import io.corvid.s3.archive.restore.Preview;
import io.corvid.s3.archive.restore.Request;
import io.corvid.s3.archive.restore.Restoration;
import io.corvid.s3.archive.restore.Target;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.journal.Journal;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands a {@link Restoration}'s records to Connect, which commits each poll's before the next. Its offsets only show
 * how far it is: where it goes on is read from the topics.
 */
public final class RestoreSourceTask extends SourceTask {
    private static final Logger LOG = LoggerFactory.getLogger(RestoreSourceTask.class);
    private static final Duration IDLE = Duration.ofMillis(200);
    private static final Duration RETRY = Duration.ofSeconds(2);

    private record Running(Archive archive, Request request, Target target, Duration follow) {}

    private final Timer nextRun = new Timer();
    private final Set<String> told = new HashSet<>();
    private @Nullable Running running;
    private @Nullable Restoration restoration;
    private long total;
    private boolean done;

    @Override
    public String version() {
        return ConnectorSettings.VERSION;
    }

    @Override
    public void start(Map<String, String> given) {
        ConnectorSettings settings = new ConnectorSettings(given);
        ConnectorSettings.refuse(RestoreSourceConnector.faults(settings));
        Map<String, Object> parsed = new RestoreSourceConnector().config().parse(given);
        Request request = RestoreSourceConnector.request(settings);
        Cluster cluster = settings.cluster();
        Journal journal = new Journal(cluster, String.valueOf(parsed.get(RestoreSourceConnector.JOURNAL)));
        try {
            running = new Running(
                    settings.archive(settings.bucket()),
                    request,
                    new Target(cluster, journal, Target.Witness.NONE),
                    Duration.ofMillis((Long) requireNonNull(parsed.get(RestoreSourceConnector.FOLLOW))));
        } catch (IOException e) {
            throw new ConnectException(e.getMessage(), e);
        }
    }

    @Override
    public List<SourceRecord> poll() throws InterruptedException {
        if (done || !nextRun.isDue()) {
            Thread.sleep(IDLE.toMillis());
            return List.of();
        }
        try {
            return step(requireNonNull(running));
        } catch (IOException e) {
            endRun();
            if (!Restoration.mayPass(e)) {
                throw new ConnectException(e.getMessage(), e);
            }
            LOG.warn("The restore waits: {}.", e.getMessage());
            nextRun.waitFor(RETRY);
            return List.of();
        }
    }

    private List<SourceRecord> step(Running with) throws IOException {
        Restoration run = restoration;
        if (run == null) {
            run = new Restoration(with.archive(), with.request(), with.target());
            restoration = run;
            run.prepare();
            total = tell(run).records();
        }
        Optional<Restoration.Batch> batch = run.next();
        if (batch.isPresent()) {
            return recordsOf(with.archive(), batch.get(), run.handedOut());
        }
        run.complete(Map.of());
        tell(run);
        endRun();
        LOG.info("The restore of {} is done, with {} records.", with.archive().name(), total);
        done = with.follow().isZero();
        nextRun.waitFor(with.follow());
        return List.of();
    }

    private Preview tell(Restoration run) {
        Preview preview = run.preview();
        preview.warnings().stream().filter(told::add).forEach(LOG::warn);
        return preview;
    }

    private List<SourceRecord> recordsOf(Archive archive, Restoration.Batch batch, long written) {
        Map<String, String> source = Map.of("archive", archive.name());
        Map<String, Long> offset = Map.of("format", 1L, "written", written, "total", total);
        return batch.items().stream()
                .map(item -> {
                    ConnectHeaders headers = new ConnectHeaders();
                    item.headers()
                            .forEach(header -> headers.add(header.key(), header.value(), Schema.OPTIONAL_BYTES_SCHEMA));
                    return new SourceRecord(
                            source,
                            offset,
                            batch.partition().topic(),
                            batch.partition().partition(),
                            Schema.OPTIONAL_BYTES_SCHEMA,
                            item.key(),
                            Schema.OPTIONAL_BYTES_SCHEMA,
                            item.value(),
                            item.timestamp() < 0 ? null : item.timestamp(),
                            headers);
                })
                .toList();
    }

    private void endRun() {
        if (restoration != null) {
            restoration.close();
            restoration = null;
        }
    }

    @Override
    public void stop() {
        endRun();
        if (running != null) {
            running.target().journal().close();
            running.target().cluster().close();
            running.archive().bucket().close();
        }
    }
}
