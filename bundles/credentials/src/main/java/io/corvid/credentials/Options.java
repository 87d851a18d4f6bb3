package io.corvid.credentials;

import io.corvid.api.command.Invocation;
import java.util.List;
import java.util.OptionalLong;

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

    public static boolean isOn(Invocation user, String name) {
        return option(user, name).contains("true");
    }

    /** The command line has checked that it is one. */
    public static OptionalLong number(Invocation user, String name) {
        return option(user, name).stream().mapToLong(Long::parseLong).findFirst();
    }
}
