package io.corvid.s3.archive.node;

import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.s3.BucketException;
import io.corvid.s3.archive.node.Shelves.Order;
import io.corvid.s3.archive.node.Shelves.Progress;
import io.corvid.s3.archive.node.Shelves.Stage;
import io.corvid.s3.archive.restore.Preview;
import io.corvid.s3.archive.restore.Request;
import io.corvid.s3.archive.restore.Restoration;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Entries;
import io.corvid.transfer.report.Page;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** {@code corvid archive restore} and {@code cancel}. */
record Restoring(Overseer overseer, Invocation user, String name) {
    /** A node that has not reported for so long is taken to be gone. */
    private static final Duration SILENCE = Duration.ofSeconds(30);

    private Site site() {
        return overseer.site();
    }

    /** Fails if the restore could not be done. */
    Preview preview(Request request) throws IOException {
        user.progress("Listing " + site().archive(name).address());
        try (Restoration restoration = new Restoration(site().archive(name), request, site().target(name))) {
            return restoration.preview();
        } catch (BucketException e) {
            throw new IOException(RestoreRunner.explain(e), e);
        }
    }

    void show(Preview preview) {
        Page.print(
                user,
                preview,
                page -> page.line("The restore of " + name + " has " + preview.records() + " records.")
                        .table(
                                List.of("TOPIC", "RESTORED AS", "PARTITIONS", "RECORDS", "GROUPS"),
                                preview.topics(),
                                topic -> List.of(
                                        topic.topic(),
                                        topic.restoredAs(),
                                        topic.partitions(),
                                        topic.records(),
                                        topic.groups()))
                        .list("Warnings:", preview.warnings()),
                text -> text);
    }

    /** The order that some node is carrying out. It fails if that is for something else. */
    Optional<Order> running(Request request) throws IOException {
        Entries entries = site().journal().read();
        Optional<Order> running = entries.get(Shelves.ORDER, name).filter(order -> {
            Progress progress = Shelves.progressOf(entries, name, order);
            return progress.stage() == Stage.RUNNING && (order.node().equals(site().node()) || !isSilent(progress));
        });
        if (running.isPresent() && !running.get().request().equals(request)) {
            throw new IOException(name
                    + " is being restored with other options. Wait for that, or end it with 'corvid archive cancel "
                    + name + "'");
        }
        return running;
    }

    private static boolean isSilent(Progress progress) {
        return System.currentTimeMillis() - progress.time() > SILENCE.toMillis();
    }

    /** Has this node do it, unless another has begun meanwhile. */
    Order order(Request request, String compression) throws IOException {
        Optional<Order> running = running(request);
        if (running.isPresent()) {
            return running.get();
        }
        Order order = new Order(
                UUID.randomUUID().toString(), site().node(), System.currentTimeMillis(), request, compression);
        site().journal().write(Changes.unconditional().put(Shelves.ORDER, name, order));
        overseer.wake();
        return order;
    }

    /** @param told the warnings that the user has seen */
    void await(List<String> told) throws IOException, CommandException, InterruptedException {
        Waiting waiting = new Waiting(overseer, user);
        while (true) {
            Entries entries;
            try {
                entries = site().journal().read();
            } catch (ClusterException e) {
                waiting.pause("Asking the cluster", Optional.of(e.getMessage()));
                continue;
            }
            Order order = entries.get(Shelves.ORDER, name)
                    .orElseThrow(() -> new IOException("the restore has been cancelled"));
            Progress progress = Shelves.progressOf(entries, name, order);
            if (progress.stage() != Stage.RUNNING) {
                report(progress, told);
                return;
            }
            if (isSilent(progress) && !order.node().equals(site().node())) {
                order(order.request(), order.compression());
            }
            waiting.pause("Restoring: " + progress.describe(), Optional.ofNullable(progress.trouble()));
        }
    }

    private void report(Progress progress, List<String> told) throws IOException {
        List<String> news = progress.warnings().stream()
                .filter(warning -> !told.contains(warning))
                .toList();
        Page.print(
                user,
                progress,
                page -> {
                    page.list("Warnings:", news);
                    if (progress.stage() == Stage.DONE) {
                        page.line("").line("Restored " + progress.total() + " records.");
                    }
                },
                text -> text);
        if (progress.stage() == Stage.FAILED) {
            throw new IOException("the restore has failed: " + progress.trouble());
        }
    }

    void cancel() throws IOException {
        Entries entries = site().journal().read();
        if (entries.get(Shelves.ORDER, name).isEmpty()) {
            throw new IOException("there is no restore of " + name + ". See 'corvid archive status'");
        }
        site().journal().write(new Changes(entries).remove(Shelves.ORDER, name).remove(Shelves.PROGRESS, name));
        overseer.wake();
        user.print(
                "The restore of " + name + " is cancelled. Topics that it has not finished keep what they hold, with "
                        + "no retention and no record policy: restore again, or delete them.");
    }
}
