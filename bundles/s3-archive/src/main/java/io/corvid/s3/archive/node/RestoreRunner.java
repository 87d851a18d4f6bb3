package io.corvid.s3.archive.node;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.credentials.Causes;
import io.corvid.credentials.event.EventType;
import io.corvid.s3.BucketException;
import io.corvid.s3.archive.format.Verification;
import io.corvid.s3.archive.node.Shelves.Order;
import io.corvid.s3.archive.node.Shelves.Progress;
import io.corvid.s3.archive.node.Shelves.Stage;
import io.corvid.s3.archive.restore.Preview;
import io.corvid.s3.archive.restore.Restoration;
import io.corvid.s3.archive.restore.Writer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out an order. While the bucket or the cluster does not answer, it waits and goes on. */
final class RestoreRunner extends Runner {
    private static final Logger LOG = LoggerFactory.getLogger(RestoreRunner.class);
    private static final Duration RETRY = Duration.ofSeconds(2);

    private final Site site;
    private final String name;
    private final Order order;
    private final Runnable whenEnded;
    private volatile boolean stopping;
    private volatile Progress progress;

    RestoreRunner(Site site, String name, Order order, Progress last, Runnable whenEnded) {
        super("corvid-restore-" + name);
        this.site = site;
        this.name = name;
        this.order = order;
        this.whenEnded = whenEnded;
        progress = last;
    }

    Order order() {
        return order;
    }

    Progress progress() {
        Progress now = progress;
        return new Progress(
                order.id(),
                System.currentTimeMillis(),
                now.stage(),
                now.written(),
                now.total(),
                now.trouble(),
                now.warnings());
    }

    @Override
    void requestStop() {
        stopping = true;
        super.requestStop();
    }

    @Override
    void run() throws InterruptedException {
        while (!stopping) {
            try {
                restore();
                end(Stage.DONE, null);
                return;
            } catch (IOException e) {
                if (!Restoration.mayPass(e)) {
                    end(Stage.FAILED, explain(e));
                    return;
                }
                note(Stage.RUNNING, e.getMessage());
            } catch (RuntimeException e) {
                LOG.debug("The restore of {} has failed", name, e);
                end(Stage.FAILED, Causes.of(e));
                return;
            }
            Thread.sleep(RETRY.toMillis());
        }
    }

    static String explain(IOException failure) {
        return failure.getMessage()
                + (failure instanceof BucketException object
                                && Verification.isFault(object)
                                && object.getMessage().contains("/topics/")
                        ? ". Bring that object back, or restore the rest with --salvage"
                        : "");
    }

    private void restore() throws IOException {
        try (Restoration restoration = new Restoration(site.archive(name), order.request(), site.target(name))) {
            Map<TopicPartition, Long> reached;
            try (Writer writer = new Writer(site.cluster(), restoration.prepare(), order.compression())) {
                Preview preview = restoration.preview();
                advance(restoration.handedOut(), preview);
                for (Optional<Restoration.Batch> batch = restoration.next();
                        batch.isPresent();
                        batch = restoration.next()) {
                    writer.write(batch.get());
                    advance(restoration.handedOut(), preview);
                }
                reached = writer.finish();
            }
            try {
                restoration.complete(reached);
            } finally {
                advance(restoration.handedOut(), restoration.preview());
            }
        }
    }

    private void advance(long written, Preview preview) {
        progress = new Progress(
                order.id(), 0, Stage.RUNNING, written, preview.records(), null, Progress.fewOf(preview.warnings()));
    }

    private void note(Stage stage, @Nullable String trouble) {
        progress =
                new Progress(order.id(), 0, stage, progress.written(), progress.total(), trouble, progress.warnings());
    }

    /** A run that was stopped has not ended: it goes on when the node is back. */
    private void end(Stage stage, @Nullable String trouble) {
        if (!stopping) {
            Act act = EventType.ARCHIVE_RESTORE_END
                    .on(name)
                    .by(AuditLog.NODE, "archive")
                    .with("records", progress.written())
                    .ended(stage == Stage.DONE ? Outcome.SUCCESS : Outcome.FAILURE, trouble);
            site.audit()
                    .beginEssential(List.of(act))
                    .thenCompose(entry -> entry.finish(List.of(act)))
                    .join();
            note(stage, trouble);
            LOG.info("The restore of {} has ended: {}.", name, progress.describe());
            whenEnded.run();
        }
    }
}
