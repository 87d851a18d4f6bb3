package io.corvid.cli;

import static java.util.stream.Collectors.joining;

import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Commands about a whole cluster. */
@Command(name = "cluster", description = "Set up a cluster.")
final class ClusterCommand {
    @Command(description = "Print the settings of a new cluster, to add to every node's file. Needs no running node.")
    void init(
            @Parameters(
                            paramLabel = "ID@HOST:PORT",
                            arity = "1..*",
                            split = ",",
                            description = "Each first controller: its node.id and controller listener.")
                    List<String> controllers,
            @Mixin Format format) {
        Map<String, String> settings = new NewCluster(new SecureRandom()).settings(controllers);
        // Keys and values are of checked forms that need no escaping in either format.
        if (format.json) {
            System.out.println(settings.entrySet().stream()
                    .map(setting -> "\"" + setting.getKey() + "\":\"" + setting.getValue() + "\"")
                    .collect(joining(",", "{", "}")));
        } else {
            System.out.println("# Start each of these controllers once with --bootstrap.");
            settings.forEach((key, value) -> System.out.println(key + "=" + value));
        }
    }
}
