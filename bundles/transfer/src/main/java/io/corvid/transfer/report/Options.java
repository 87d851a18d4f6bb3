package io.corvid.transfer.report;

import io.corvid.api.command.Invocation;
import java.util.List;

/** The options of a command, which the command line sends as {@code NAME=VALUE}. */
public final class Options {
    private Options() {}

    /** Each value that was given. */
    public static List<String> option(Invocation user, String name) {
        return user.arguments().stream()
                .filter(word -> word.startsWith(name + "="))
                .map(word -> word.substring(name.length() + 1))
                .toList();
    }
}
