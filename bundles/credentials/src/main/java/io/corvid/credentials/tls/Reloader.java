package io.corvid.credentials.tls;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value that is made from files, and made anew once they have changed and come to rest. If that fails, it stays. */
public final class Reloader<T> {
    /** Reads the files. The message of its exception is for the user. */
    public interface Loader<T> {
        T load(@Nullable T previous) throws IOException;
    }

    /** Hears of each reload, with the reason if it was refused. */
    public interface Observer {
        void reloaded(List<Path> files, @Nullable String refusal);
    }

    private final List<Path> files;
    private final Duration rest;
    private final Loader<T> loader;
    private final Observer observer;
    private volatile T current;
    private volatile @Nullable String refusal;
    private List<Object> seen;
    private List<Object> tried;
    private long seenNanos;

    public Reloader(List<Path> files, Duration rest, Loader<T> loader, Observer observer) throws IOException {
        this.files = List.copyOf(files);
        this.rest = rest;
        this.loader = loader;
        this.observer = observer;
        seen = stamps();
        tried = seen;
        current = loader.load(null);
    }

    public T current() {
        return current;
    }

    /** Why the files on disk are not the ones in use, as a sentence. */
    public Optional<String> trouble() {
        return Optional.ofNullable(refusal)
                .map(why -> "A replacement was refused, and the old one serves: " + why + ".");
    }

    synchronized void poll(long nowNanos) {
        List<Object> stamps = stamps();
        if (!stamps.equals(seen)) {
            seen = stamps;
            seenNanos = nowNanos;
        } else if (!stamps.equals(tried) && nowNanos - seenNanos >= rest.toNanos()) {
            reload();
        }
    }

    /** Does not wait for the files to rest, and tries refused ones again. Returns the reason of a refusal. */
    public synchronized Optional<String> reloadNow() {
        seen = stamps();
        if (!seen.equals(tried) || refusal != null) {
            reload();
        }
        return Optional.ofNullable(refusal);
    }

    private void reload() {
        tried = seen;
        try {
            current = loader.load(current);
            refusal = null;
        } catch (IOException | RuntimeException e) {
            refusal = requireNonNullElse(e.getMessage(), e.toString());
        }
        observer.reloaded(files, refusal);
    }

    /** Links are followed, and the time of the last change also shows a mended permission. */
    private List<Object> stamps() {
        List<Object> stamps = new ArrayList<>();
        for (Path file : files) {
            try {
                boolean unix =
                        file.getFileSystem().supportedFileAttributeViews().contains("unix");
                stamps.add(Files.readAttributes(file, (unix ? "unix:ctime," : "") + "size,lastModifiedTime,fileKey"));
            } catch (IOException e) {
                stamps.add("missing");
            }
        }
        return stamps;
    }
}
