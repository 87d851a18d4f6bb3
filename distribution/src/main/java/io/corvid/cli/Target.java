package io.corvid.cli;

import static java.util.Objects.requireNonNullElse;

import io.corvid.boot.DataDirectory;
import io.corvid.boot.Installation;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The option that says which node a command means. */
final class Target {
    /** Set by the launcher script. */
    static final Installation INSTALLATION = new Installation(Path.of(System.getProperty("corvid.home", ".")));

    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            defaultValue = "${env:CORVID_DATA}",
            description = "The node's state. Default: $CORVID_DATA, or data/ in the installation.")
    private @Nullable Path data;

    DataDirectory data() {
        return new DataDirectory(
                requireNonNullElse(data, INSTALLATION.home().resolve("data")).toAbsolutePath());
    }

    NodeClient node() {
        return new NodeClient(data());
    }
}
