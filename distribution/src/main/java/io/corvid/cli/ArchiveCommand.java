package io.corvid.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Commands about archives. The bundle of the feature {@code s3-archive} carries them out. */
@Command(name = "archive", description = "Archive topics in an S3 bucket, and restore them.")
final class ArchiveCommand extends Corvid.Group {
    private static final String NAME = "The archive's name in the bucket.";

    /** What to restore. */
    static final class Choice {
        @Option(names = "--topics", paramLabel = "REGEX", description = "Only the topics whose whole names match.")
        String topics = "";

        @Option(
                names = "--topic-id",
                paramLabel = "ID",
                description = "An earlier history of a topic that was made anew. May be repeated. Default: the "
                        + "last, or with --until the one of that time.")
        List<String> topicIds = new ArrayList<>();

        @Option(names = "--rename", paramLabel = "OLD=NEW", description = "Another name for a topic. May be repeated.")
        List<String> renames = new ArrayList<>();

        @Option(
                names = "--prefix",
                paramLabel = "TEXT",
                description = "Put this before the name of every topic that has no --rename.")
        String prefix = "";

        @Option(
                names = "--until",
                paramLabel = "TIME",
                description = "End each partition before its first record after this time, as 2026-03-01T14:30:00Z."
                        + " Settings and ACLs are still the latest.")
        String until = "";

        @Option(
                names = "--set",
                paramLabel = "KEY=VALUE",
                description = "A setting for every topic, over the archive's. May be repeated.")
        List<String> settings = new ArrayList<>();

        @Option(
                names = "--acls",
                paramLabel = "WHICH",
                description = "topics (the default: those on the topics and on the groups that read them), all (the"
                        + " rest too, and the cluster's) or none.")
        String acls = "";

        @Option(names = "--no-groups", description = "Leave the groups' offsets alone.")
        boolean noGroups;

        @Option(
                names = "--append",
                description = "Write after the records that a topic holds already, and keep its settings, ACLs and "
                        + "policies. Without it such a topic is refused.")
        boolean append;

        @Option(
                names = "--salvage",
                description = "Read everything first, name missing and damaged objects, and restore the rest. "
                        + "Without it such an object ends the restore.")
        boolean salvage;

        @Option(
                names = "--compression",
                paramLabel = "CODEC",
                description = "For the restored batches: none (the default), gzip, snappy, lz4 or zstd.")
        String compression = "none";

        @Option(names = "--dry-run", description = "Say what it would restore, and change nothing.")
        boolean dryRun;

        Stream<String> words() {
            String codec = compression.strip().toLowerCase(Locale.ROOT);
            if (!codec.matches("none|gzip|snappy|lz4|zstd")) {
                throw new Failure("--compression is \"" + compression + "\". Write none, gzip, snappy, lz4 or zstd.");
            }
            return Stream.of(
                            Stream.of("topics=" + topics, "prefix=" + prefix, "until=" + until, "acls=" + acls),
                            Stream.of("no-groups=" + noGroups, "append=" + append, "salvage=" + salvage),
                            Stream.of("compression=" + codec, "dry-run=" + dryRun),
                            topicIds.stream().map(id -> "topic-id=" + id),
                            renames.stream().map(pair -> "rename=" + pair),
                            settings.stream().map(pair -> "set=" + pair))
                    .flatMap(words -> words);
        }
    }

    @Command(description = "Archive these topics from now on, or change which. It goes on after restarts.")
    void create(
            @Parameters(paramLabel = "NAME", description = NAME) String name,
            @Option(
                            names = "--topics",
                            required = true,
                            paramLabel = "REGEX",
                            description = "The topics whose whole names match.")
                    String topics,
            @Option(
                            names = "--flush-interval",
                            paramLabel = "SECONDS",
                            description = "How long a record may wait for its object. Default: 30.")
                    @Nullable
                    Integer flush,
            @Option(names = "--wait", description = "Return once all that the topics hold now is in the bucket.")
                    boolean wait) {
        Stream<String> options = Stream.concat(
                Stream.of("topics=" + topics.strip(), "wait=" + wait),
                Stream.ofNullable(flush).map(seconds -> "flush-ms=" + seconds * 1000L));
        target().node().run(words("create", name, options));
    }

    @Command(description = "Stop archiving. What is in the bucket stays.")
    void stop(@Parameters(paramLabel = "NAME", description = NAME) String name) {
        target().node().run(words("stop", name, Stream.empty()));
    }

    @Command(
            description = "Write nothing to an archive, on any node, until it is resumed. Retention does not "
                    + "wait for it.")
    void pause(@Parameters(paramLabel = "NAME", description = NAME) String name) {
        target().node().run(words("pause", name, Stream.empty()));
    }

    @Command(description = "Go on with an archive that was paused.")
    void resume(@Parameters(paramLabel = "NAME", description = NAME) String name) {
        target().node().run(words("resume", name, Stream.empty()));
    }

    @Command(description = "Have every node start its writer of an archive anew.")
    void restart(@Parameters(paramLabel = "NAME", description = NAME) String name) {
        target().node().run(words("restart", name, Stream.empty()));
    }

    @Command(description = "Restore topics with their settings, ACLs, schemas and groups. Run again, it goes on.")
    void restore(
            @Parameters(paramLabel = "NAME", description = NAME) String name,
            @Option(names = "--wait", description = "Return once it is done.") boolean wait,
            @Mixin Choice choice,
            @Mixin Format format) {
        target().node()
                .report(format, words("restore", name, Stream.concat(Stream.of("wait=" + wait), choice.words())));
    }

    @Command(description = "End a restore, or forget one that has failed.")
    void cancel(@Parameters(paramLabel = "NAME", description = NAME) String name) {
        target().node().run(words("cancel", name, Stream.empty()));
    }

    @Command(
            description = "Show each archive's topics, sizes, lag and gaps, and its restore. Fails if one is "
                    + "held up or has failed.")
    void status(
            @Parameters(paramLabel = "NAME", arity = "0..1", description = "Only this one.") @Nullable String name,
            @Mixin Format format) {
        target().node().report(format, words("status", name, Stream.empty()));
    }

    @Command(
            description = "Read all of an archive, and name each missing or damaged object and each gap. Fails "
                    + "if there is any.")
    void verify(@Parameters(paramLabel = "NAME", description = NAME) String name, @Mixin Format format) {
        target().node().report(format, words("verify", name, Stream.empty()));
    }

    private static String[] words(String command, @Nullable String name, Stream<String> options) {
        return Stream.of(Stream.of("archive", command), Stream.ofNullable(name).map(given -> "name=" + given), options)
                .flatMap(words -> words)
                .toArray(String[]::new);
    }
}
