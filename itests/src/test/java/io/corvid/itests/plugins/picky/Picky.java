package io.corvid.itests.plugins.picky;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.api.policy.ProducedRecord;
import io.corvid.api.policy.RecordPolicy;
import io.corvid.api.policy.Verdict;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** A record policy that does what a value's first word says. The rest of the value may name a file to wait for. */
@Component(property = RecordPolicy.NAME + "=picky")
public final class Picky implements RecordPolicy {
    public static final String BUNDLE = "com.example.picky";

    private volatile boolean stopped;

    @Deactivate
    void stop() {
        stopped = true;
    }

    @Override
    public Verdict check(ProducedRecord record) {
        String thread = Thread.currentThread().getName();
        if (stopped || !thread.startsWith("corvid-policy")) {
            return Verdict.refuse("it was called on " + thread + (stopped ? " after its stop" : ""));
        }
        ByteBuffer value = record.value();
        String[] words = value == null
                ? new String[] {""}
                : UTF_8.decode(value).toString().split(" ", 2);
        return switch (words[0]) {
            case "bad" -> Verdict.refuse("it is bad" + (record.options().isEmpty() ? "" : " " + record.options()));
            case "throw" -> throw new IllegalStateException(words[1]);
            case "undecided" -> exists(words[1]) ? Verdict.ACCEPT : Verdict.undecided("the oracle is away");
            case "later" -> exists(words[1]) ? Verdict.ACCEPT : Verdict.later(whenExists(words[1]));
            case "hang" -> hangUntil(words[1]);
            default -> Verdict.ACCEPT;
        };
    }

    private static boolean exists(String file) {
        return Files.exists(Path.of(file));
    }

    /** What a stopped instance has promised never comes. */
    private CompletableFuture<Boolean> whenExists(String file) {
        return CompletableFuture.supplyAsync(
                        () -> exists(file), CompletableFuture.delayedExecutor(10, TimeUnit.MILLISECONDS))
                .thenCompose(there -> {
                    if (stopped) {
                        return new CompletableFuture<>();
                    }
                    return there ? CompletableFuture.completedFuture(true) : whenExists(file);
                });
    }

    /** Deaf to interrupts. */
    private static Verdict hangUntil(String file) {
        while (!exists(file)) {
            Thread.interrupted();
            LockSupport.parkNanos(10_000_000);
        }
        return Verdict.ACCEPT;
    }
}
