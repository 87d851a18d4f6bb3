package io.corvid.cli;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Commands on the cluster's HTTP users. A bundle in the node carries them out. */
@Command(name = "user", description = "Manage the users of the HTTP listeners, and their roles in the console.")
final class UserCommand extends Corvid.Group {
    private static final String ROLE =
            "viewer, developer, operator, auditor or administrator. Limit one to names as in operator:team-*,shared.";

    @Command(description = "Add a user to the cluster, or change their password. It is read from standard input.")
    void add(@Parameters(paramLabel = "NAME") String name) {
        target().node().run("user", "add", name, SecretInput.read("password"));
    }

    @Command(description = "Remove a user.")
    void remove(@Parameters(paramLabel = "NAME") String name) {
        target().node().run("user", "remove", name);
    }

    @Command(description = "List the users.")
    void list(@Option(names = "--roles", description = "Show their roles too.") boolean roles, @Mixin Format format) {
        target().node().report(format, "user", "list", roles ? "roles" : "names");
    }

    @Command(
            description =
                    "Give a user roles in the console. One who logs in by certificate or Kerberos needs no 'add'.")
    void grant(
            @Parameters(index = "0", paramLabel = "NAME") String name,
            @Parameters(index = "1..*", arity = "1..*", paramLabel = "ROLE", description = ROLE) List<String> roles) {
        changeRoles("grant", name, roles);
    }

    @Command(description = "Take roles away from a user.")
    void revoke(
            @Parameters(index = "0", paramLabel = "NAME") String name,
            @Parameters(index = "1..*", arity = "1..*", paramLabel = "ROLE", description = ROLE) List<String> roles) {
        changeRoles("revoke", name, roles);
    }

    private void changeRoles(String verb, String name, List<String> roles) {
        target().node()
                .run(Stream.concat(Stream.of("user", verb, name), roles.stream())
                        .toArray(String[]::new));
    }
}
