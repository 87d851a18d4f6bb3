package io.corvid.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Commands about mirroring. The bundle of the feature {@code mirror} carries them out. */
@Command(name = "mirror", description = "Watch this node's mirror, and fail over to its target.")
final class MirrorCommand extends Corvid.Group {
    /** Which of the node's flows a command means. */
    static final class Flows {
        @Option(names = "--from", paramLabel = "ALIAS", description = "Only the flows from this cluster.")
        @Nullable
        String source;

        @Option(names = "--to", paramLabel = "ALIAS", description = "Only the flows to this cluster.")
        @Nullable
        String target;

        List<String> words(String command) {
            List<String> words = new ArrayList<>(List.of("mirror", command));
            if (source != null) {
                words.add("from=" + source.strip());
            }
            if (target != null) {
                words.add("to=" + target.strip());
            }
            return words;
        }
    }

    /** How to fail over. */
    static final class Manner {
        @Option(names = "--dry-run", description = "Say what it would do, and change nothing.")
        boolean dryRun;

        @Option(
                names = "--group",
                paramLabel = "NAME",
                description = "Move only this group, and let no writer in. May be repeated.")
        List<String> groups = new ArrayList<>();

        @Option(
                names = "--timeout",
                paramLabel = "SECONDS",
                description = "How long to wait for the last records of a source that answers. Default: 60.")
        int timeout = 60;

        @Option(
                names = "--force",
                description = "Go on though groups have members, records have not crossed, or the source cannot be "
                        + "surveyed.")
        boolean force;
    }

    @Command(
            description = "Show each flow's health, lag, groups and losses, and how the standby differs. Fails "
                    + "unless all are healthy.")
    void status(@Mixin Flows flows, @Mixin Format format) {
        target().node().report(format, flows.words("status").toArray(String[]::new));
    }

    @Command(description = "Set the groups' offsets on the target, and let writers in. It can be run again.")
    void failover(@Mixin Flows flows, @Mixin Manner manner, @Mixin Format format) {
        List<String> words = flows.words("failover");
        words.addAll(List.of("dry-run=" + manner.dryRun, "force=" + manner.force, "timeout=" + manner.timeout));
        manner.groups.forEach(group -> words.add("group=" + group));
        target().node().report(format, words.toArray(String[]::new));
    }

    @Command(description = "Make the target a standby again, after a failover that is not to last.")
    void demote(@Mixin Flows flows) {
        target().node().run(flows.words("demote").toArray(String[]::new));
    }

    @Command(description = "Accept the losses that the status lists, so that the flow is healthy again.")
    void acknowledge(@Mixin Flows flows) {
        target().node().run(flows.words("acknowledge").toArray(String[]::new));
    }

    @Command(
            description = "Copy no records, on any node, until the flow is resumed. Retention on the source "
                    + "does not wait.")
    void pause(@Mixin Flows flows) {
        target().node().run(flows.words("pause").toArray(String[]::new));
    }

    @Command(description = "Go on with a flow that was paused.")
    void resume(@Mixin Flows flows) {
        target().node().run(flows.words("resume").toArray(String[]::new));
    }

    @Command(description = "Start a flow's connectors and tasks anew, on every node.")
    void restart(@Mixin Flows flows) {
        target().node().run(flows.words("restart").toArray(String[]::new));
    }
}
