package io.corvid.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Commands on the cluster's HTTP users. A bundle in the node carries them out. */
@Command(name = "user", description = "Manage the users who log in to HTTP listeners with a password.")
final class UserCommand extends Corvid.Group {
    @Command(description = "Add a user to the cluster, or change their password. It is read from standard input.")
    void add(@Parameters(paramLabel = "NAME") String name) {
        target().node().run("user", "add", name, SecretInput.read("password"));
    }

    @Command(description = "Remove a user.")
    void remove(@Parameters(paramLabel = "NAME") String name) {
        target().node().run("user", "remove", name);
    }

    @Command(description = "List the users.")
    void list(@Mixin Format format) {
        target().node().report(format, "user", "list");
    }
}
