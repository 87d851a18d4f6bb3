package io.corvid.cli;

import static java.util.Objects.requireNonNullElse;

import io.corvid.boot.DataDirectory;
import io.corvid.boot.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs a node in this process. */
@Command(name = "start", description = "Run a node in the foreground. Ctrl-C and SIGTERM stop it in order.")
final class StartCommand extends Corvid.Group implements Runnable {
    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The properties file. Default: config/corvid.properties, a lone node on loopback.")
    private @Nullable Path configFile;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting for this run, over the file. May be repeated.")
    private final Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            split = ",",
            description = "tls, mtls, kerberos, audit or vault; several with commas.")
    private final List<String> profiles = new ArrayList<>();

    @Option(names = "--bootstrap", description = "Once, on each first controller: format storage for a new cluster.")
    private boolean bootstrap;

    @Option(names = "--join", description = "Once, on a later controller: format storage and join the quorum.")
    private boolean join;

    @Option(
            names = "--check",
            description = "Start nothing: only check Corvid's settings, and that the plugins in --data resolve "
                    + "in this release. Kafka's settings are checked only by a start. The node may be "
                    + "running, and --config may be - for standard input.")
    private boolean check;

    @Override
    public void run() {
        if (bootstrap && join) {
            throw new Failure("Give --bootstrap for a new cluster or --join for an existing one, not both.");
        }
        if (!profiles.isEmpty()) {
            settings.put("corvid.profiles", String.join(",", profiles));
        }
        Path file = requireNonNullElse(configFile, Target.INSTALLATION.defaultConfigFile());
        if (check) {
            StartCheck.run(target().data(), file, this::launch);
        } else {
            launch(target().data(), file.toAbsolutePath());
        }
    }

    private void launch(DataDirectory data, Path file) {
        NodeProcess process = new NodeProcess(Target.INSTALLATION, data);
        process.run(new Launch(
                Target.INSTALLATION, data, file, Map.copyOf(settings), bootstrap, join, check, process::abort));
    }
}
