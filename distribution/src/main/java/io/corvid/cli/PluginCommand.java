package io.corvid.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Unmatched;

/** Hands a command that is not built in to the node, where a bundle may have added it. */
@Command(name = "corvid")
final class PluginCommand implements Runnable {
    @Mixin
    private final Target target = new Target();

    @Mixin
    private final Format format = new Format();

    @Unmatched
    private final List<String> words = new ArrayList<>();

    @Override
    public void run() {
        NodeClient node = target.node();
        if (!node.isRunning()) {
            throw new Failure("\"" + words.get(0) + "\" is not a built-in command, and no node is running whose "
                    + "bundles could add it. See 'corvid --help'.");
        }
        node.report(format, words.toArray(String[]::new));
    }
}
