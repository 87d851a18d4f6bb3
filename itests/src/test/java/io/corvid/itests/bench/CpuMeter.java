package io.corvid.itests.bench;

import io.corvid.itests.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A process's CPU time since this was made, from Linux's scheduler, without the threads of the JIT compiler. */
final class CpuMeter {
    private final long pid;
    private final Map<Path, Long> atStart;

    CpuMeter(long pid) {
        this.pid = pid;
        atStart = nanosByThread();
    }

    double seconds() {
        return nanosByThread().entrySet().stream()
                        .mapToLong(thread -> thread.getValue() - atStart.getOrDefault(thread.getKey(), 0L))
                        .sum()
                / 1e9;
    }

    private Map<Path, Long> nanosByThread() {
        Map<Path, Long> nanos = new HashMap<>();
        try (Stream<Path> threads = Unchecked.get(() -> Files.list(Path.of("/proc/" + pid + "/task")))) {
            for (Path thread : threads.toList()) {
                try {
                    if (!Files.readString(thread.resolve("comm")).contains("Compiler")) {
                        nanos.put(
                                thread,
                                Long.valueOf(Files.readString(thread.resolve("schedstat"))
                                        .split(" ")[0]));
                    }
                } catch (IOException ended) {
                    continue;
                }
            }
        }
        return nanos;
    }
}
