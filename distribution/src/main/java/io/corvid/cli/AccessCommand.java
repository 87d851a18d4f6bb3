package io.corvid.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Commands about who may do what. Bundles in the node carry them out. */
@Command(name = "access", description = "Apply the restricted authorizer's policy, and explain decisions.")
final class AccessCommand extends Corvid.Group {
    @Command(
            description = "Check a policy file, and replace the whole cluster's policy with it. Needs the "
                    + "feature restricted.")
    void apply(
            @Parameters(paramLabel = "FILE") String file,
            @Option(names = "--dry-run", description = "Only show what would change.") boolean dryRun,
            @Mixin Format format) {
        if (dryRun) {
            target().node().report(format, "access", "apply", file, "--dry-run");
        } else {
            target().node().report(format, "access", "apply", file);
        }
    }

    @Command(description = "Print the policy that the cluster has.")
    void show() {
        target().node().run("access", "show");
    }

    @Command(description = "Say what this node would decide, and by which authorizer and rule.")
    void explain(
            @Parameters(paramLabel = "PRINCIPAL", description = "Such as User:alice.") String principal,
            @Parameters(paramLabel = "OPERATION", description = "Such as read, write or alter-configs.")
                    String operation,
            @Parameters(
                            paramLabel = "RESOURCE",
                            description = "Such as topic:orders, group:billing or cluster. A type "
                                    + "alone means any of that type.")
                    String resource,
            @Option(
                            names = "--from",
                            paramLabel = "ADDRESS",
                            defaultValue = "127.0.0.1",
                            description = "The client's address. Default: 127.0.0.1.")
                    String address,
            @Mixin Format format) {
        target().node()
                .report(format, "access", "explain", principal.strip(), operation, resource.strip(), address.strip());
    }
}
