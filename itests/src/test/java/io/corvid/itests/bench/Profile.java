package io.corvid.itests.bench;

import static java.util.stream.Collectors.toMap;

import com.sun.tools.attach.VirtualMachine;
import io.corvid.itests.support.Project;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Predicate;

/** Samples a JVM's stacks with async-profiler while some work is done. */
record Profile(Map<String, Long> samplesByStack) {
    /** Without these, inlined methods would be blamed on their callers. */
    static final String JVM_OPTIONS = "-XX:+UnlockDiagnosticVMOptions -XX:+DebugNonSafepoints";

    /** The JIT compiler's samples are left out. */
    static Profile of(long pid, Runnable work) throws Exception {
        Path folder = Project.scratch("profile");
        Path library = folder.resolve("libasyncProfiler.so");
        String platform = System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
        try (InputStream packed = Profile.class.getResourceAsStream("/" + platform + "/" + library.getFileName())) {
            Files.copy(packed, library);
        }
        Path stacks = folder.resolve("stacks.txt");
        VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
        try {
            jvm.loadAgentPath(library.toString(), "start,event=ctimer,interval=1ms");
            work.run();
            jvm.loadAgentPath(library.toString(), "stop,collapsed,file=" + stacks);
        } finally {
            jvm.detach();
        }
        return new Profile(Files.readAllLines(stacks).stream()
                .filter(line -> !line.contains("CompileBroker::"))
                .collect(toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')),
                        line -> Long.valueOf(line.substring(line.lastIndexOf(' ') + 1)),
                        Long::sum)));
    }

    /** Frames are apart by semicolons, outermost first. */
    long samples(Predicate<String> stacks) {
        return samplesByStack.entrySet().stream()
                .filter(stack -> stacks.test(stack.getKey()))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }
}
