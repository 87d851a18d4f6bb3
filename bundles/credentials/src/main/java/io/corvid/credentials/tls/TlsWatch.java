package io.corvid.credentials.tls;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps one owner's stores and its revocation list current, on one thread that starts with the first of them. */
public final class TlsWatch implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(250);

    private final TlsOptions options;
    private final Reloader.Observer observer;
    private final @Nullable Reloader<Revocations> revocations;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread watcher = new Thread(task, "corvid-tls-watch");
        watcher.setDaemon(true);
        return watcher;
    });

    /** The exception's message is for the user. */
    public TlsWatch(TlsOptions options, Reloader.Observer observer) throws IOException {
        this.options = options;
        this.observer = observer;
        Path list = Path.of(options.revocationList());
        // Apart from the stores, so that no bad keystore can hold a revocation back.
        revocations = options.revocationList().isEmpty()
                ? null
                : watch(List.of(list), POLL, () -> true, previous -> Revocations.read(list));
    }

    public <T> Reloader<T> watch(List<Path> files, Reloader.Loader<T> loader) throws IOException {
        return watchWhile(() -> true, files, loader);
    }

    public <T> Reloader<T> watchWhile(BooleanSupplier inUse, List<Path> files, Reloader.Loader<T> loader)
            throws IOException {
        return watch(files, options.reloadDelay(), inUse, loader);
    }

    private <T> Reloader<T> watch(List<Path> files, Duration rest, BooleanSupplier inUse, Reloader.Loader<T> loader)
            throws IOException {
        Reloader<T> reloader = new Reloader<>(files, rest, loader, observer);
        thread.scheduleWithFixedDelay(
                () -> {
                    if (inUse.getAsBoolean()) {
                        reloader.poll(System.nanoTime());
                    }
                },
                POLL.toMillis(),
                POLL.toMillis(),
                MILLISECONDS);
        return reloader;
    }

    public TlsOptions options() {
        return options;
    }

    public Revocations revocations() {
        return revocations == null ? Revocations.NONE : revocations.current();
    }

    /** What needs attention about the revocation list, as sentences. */
    public List<String> warnings(Instant now) {
        return revocations == null
                ? List.of()
                : Stream.concat(revocations.trouble().stream(), revocations.current().staleness(now).stream())
                        .toList();
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
