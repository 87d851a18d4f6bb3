package io.corvid.boot;

import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What {@code corvid start} was asked to do. The launcher publishes it as a service.
 *
 * @param settings the {@code --set} options, which win over the file
 * @param onlyCheck whether to stop before any feature starts
 * @param abort ends the process with a failure and this message; returns at once
 */
public record Launch(
        Installation installation,
        DataDirectory data,
        Path configFile,
        Map<String, String> settings,
        boolean bootstrap,
        boolean join,
        boolean onlyCheck,
        Consumer<String> abort) {

    /** Leaves out the settings, which may hold passwords. */
    @Override
    public String toString() {
        return "Launch of " + configFile;
    }
}
