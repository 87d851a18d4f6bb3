package io.corvid.itests.chaos;

import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;

/** A clock of one process's own, by faketime's library, which can be set while the process runs. */
final class Clock {
    private final Path file = Project.scratch("clock").resolve("offset");

    Clock() {
        set(Duration.ZERO);
    }

    /** The variables that put a process on this clock. Only the time of day moves, as when NTP steps it. */
    List<String> environment() {
        String library = Program.run("faketime", "-m", "now", "printenv", "LD_PRELOAD")
                .assertSucceeded()
                .out()
                .strip();
        return List.of(
                "LD_PRELOAD=" + library,
                "FAKETIME_TIMESTAMP_FILE=" + file,
                "FAKETIME_CACHE_DURATION=1",
                "FAKETIME_DONT_FAKE_MONOTONIC=1",
                "FAKETIME_FORCE_MONOTONIC_FIX=0");
    }

    void set(Duration offset) {
        Path next = file.resolveSibling("next");
        Unchecked.run(() -> Files.move(
                Files.writeString(next, "%+d\n".formatted(offset.toSeconds())), file, StandardCopyOption.ATOMIC_MOVE));
    }
}
