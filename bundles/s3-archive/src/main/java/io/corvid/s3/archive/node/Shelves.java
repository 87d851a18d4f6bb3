package io.corvid.s3.archive.node;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.s3.archive.record.Definition;
import io.corvid.s3.archive.restore.Request;
import io.corvid.transfer.journal.Entries;
import io.corvid.transfer.journal.Shelf;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entries of the nodes' common journal, by the archive's name. Times are in milliseconds since 1970. */
final class Shelves {
    static final String TOPIC = ClusterAccess.INTERNAL_TOPICS + "archives";

    /** Each of these is run by every node that has the feature. */
    static final Shelf<Definition> ARCHIVE = new Shelf<>("archive", Definition.class);

    /** A change of it asks the writers not to wait for the flush interval. */
    static final Shelf<String> HURRY = new Shelf<>("hurry", String.class);

    /** When it was paused. No node writes to such an archive. */
    static final Shelf<Long> PAUSED = new Shelf<>("paused", Long.class);

    /** A change of it has the writers made anew. */
    static final Shelf<String> RESTART = new Shelf<>("restart", String.class);

    /** Commands write it. */
    static final Shelf<Order> ORDER = new Shelf<>("restore", Order.class);

    /** The node that runs the order writes it, every second. */
    static final Shelf<Progress> PROGRESS = new Shelf<>("progress", Progress.class);

    /** A restore that has been asked for, and the node that is to run it. */
    public record Order(String id, String node, long time, Request request, String compression) {}

    /** How far a restore is. */
    public enum Stage {
        RUNNING,
        DONE,
        FAILED
    }

    /** {@code trouble} says why it has failed, or what it waits for. */
    public record Progress(
            String order,
            long time,
            Stage stage,
            long written,
            long total,
            @Nullable String trouble,
            List<String> warnings) {
        /** They must fit in one record. */
        static List<String> fewOf(List<String> warnings) {
            int most = 500;
            return warnings.size() <= most
                    ? warnings
                    : Stream.concat(
                                    warnings.stream().limit(most),
                                    Stream.of("And " + (warnings.size() - most) + " more."))
                            .toList();
        }

        String describe() {
            String count = written + " of " + total + " records";
            return switch (stage) {
                case RUNNING ->
                    total == 0 && trouble == null
                            ? "preparing"
                            : count + (trouble == null ? "" : ", and waiting: " + trouble);
                case DONE -> "done, with " + total + " records";
                case FAILED -> "failed at " + count + ": " + trouble;
            };
        }
    }

    private Shelves() {}

    static Progress progressOf(Entries entries, String name, Order order) {
        return entries.get(PROGRESS, name)
                .filter(progress -> progress.order().equals(order.id()))
                .orElseGet(() -> new Progress(order.id(), order.time(), Stage.RUNNING, 0, 0, null, List.of()));
    }
}
