package io.corvid.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.ScopeType;

/** The syntax of the built-in commands. It is known here so that {@code --help} needs no running node. */
@Command(
        name = "corvid",
        description = "Runs and manages a Corvid node.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Corvid.Release.class,
        subcommands = StartCommand.class)
final class Corvid {
    private static final List<Class<?>> GROUPS = List.of(
            Config.class,
            Bundles.class,
            Features.class,
            AccessCommand.class,
            AuditCommand.class,
            PolicyCommand.class,
            SecretCommand.class,
            UserCommand.class,
            SchemaCommand.class,
            MirrorCommand.class,
            ArchiveCommand.class,
            KitCommand.class,
            ClusterCommand.class);

    @Mixin
    final Target target = new Target();

    /** Reading every group's annotations is a third of a short command's time, so one that is named stands alone. */
    static CommandLine syntaxFor(String firstWord) {
        CommandLine commands = new CommandLine(new Corvid());
        List<Class<?>> named = GROUPS.stream()
                .filter(group -> group.getAnnotation(Command.class).name().equals(firstWord))
                .toList();
        boolean isKnown = !named.isEmpty() || commands.getSubcommands().containsKey(firstWord);
        (isKnown ? named : GROUPS).forEach(commands::addSubcommand);
        return commands;
    }

    @Command(
            description = "Move leadership away, stop the node, and return when its process has ended. Without "
                    + "a quorum it waits 30 s for the hand-over.")
    void stop() {
        target.node().stop();
    }

    @Command(
            description = "Show features, health checks, overrides and bundles that do not run. Fails unless "
                    + "the node is ready.")
    void status(
            @Option(
                            names = "--wait",
                            paramLabel = "SECONDS",
                            description = "Wait this long for a node that is starting.")
                    int seconds,
            @Mixin Format format) {
        target.node().awaitReady(Duration.ofSeconds(seconds));
        target.node().report(format, "status");
    }

    /** A group of commands that the node runs. */
    abstract static class Group {
        @ParentCommand
        private @Nullable Corvid parent;

        Target target() {
            return requireNonNull(parent).target;
        }
    }

    @Command(name = "config", description = "Change the node's own settings.")
    static final class Config extends Group {
        @Command(
                description = "Set a corvid.* key on this node, lastingly and over the file. A value that breaks "
                        + "its bundle is rolled back.")
        void set(@Parameters(paramLabel = "KEY=VALUE") String setting) {
            target().node().run("config", "set", setting);
        }

        @Command(description = "Return a key to the value that the file gives it.")
        void unset(@Parameters(paramLabel = "KEY") String key) {
            target().node().run("config", "unset", key);
        }

        @Command(description = "Say how a file differs from what the node runs, and what of that needs a restart.")
        void diff(
                @Parameters(paramLabel = "FILE", description = "A properties file, or - for standard input.") Path file,
                @Mixin Format format) {
            target().node().report(format, "config", "diff", Base64.getEncoder().encodeToString(Input.read(file)));
        }

        @Command(
                description = "Read the node's file again, and apply the corvid.* keys that do not restart its engine.")
        void reload(@Mixin Format format) {
            target().node().report(format, "config", "reload");
        }
    }

    @Command(name = "bundle", description = "List, install, restart and uninstall bundles.")
    static final class Bundles extends Group {
        private static final String NAME = "A symbolic name, or its end, such as broker or kafka-runtime.";

        @Command(description = "List each bundle with its version, state, origin and feature.")
        void list(@Mixin Format format) {
            target().node().report(format, "bundle", "list");
        }

        @Command(
                description = "Install a bundle, or replace the one of the same symbolic name. A failure changes "
                        + "nothing.")
        void install(
                @Parameters(paramLabel = "JAR") String jar,
                @Option(names = "--if-changed", description = "Do nothing if the node runs this very jar.")
                        boolean ifChanged) {
            target().node().run("bundle", "install", jar, "if-changed=" + ifChanged);
        }

        @Command(description = "Restart a bundle, and those that depend on it, with new class loaders.")
        void restart(@Parameters(paramLabel = "NAME", description = NAME) String name) {
            target().node().run("bundle", "restart", name);
        }

        @Command(description = "Remove a bundle that belongs to no feature.")
        void uninstall(@Parameters(paramLabel = "NAME", description = NAME) String name) {
            target().node().run("bundle", "uninstall", name);
        }
    }

    @Command(name = "feature", description = "List, install and uninstall features.")
    static final class Features extends Group {
        @Command(description = "List the features that this release has, and which of them this node runs.")
        void list(@Mixin Format format) {
            target().node().report(format, "feature", "list");
        }

        @Command(description = "Run a feature on this node, now and after restarts.")
        void install(@Parameters(paramLabel = "NAME") String name) {
            target().node().run("feature", "install", name);
        }

        @Command(description = "Stop running a feature on this node. Its data stays.")
        void uninstall(@Parameters(paramLabel = "NAME") String name) {
            target().node().run("feature", "uninstall", name);
        }
    }

    static final class Release implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Corvid " + Corvid.class.getPackage().getImplementationVersion()};
        }
    }
}
