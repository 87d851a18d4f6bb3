package io.corvid.platform.deploy;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;

/**
 * Runs a bundle's own start or stop code on a thread made for it. Code that hangs then costs that thread only, and
 * whatever it leaves in thread-local variables goes with the thread.
 */
final class Guard {
    private static final Duration AFTER_INTERRUPT = Duration.ofSeconds(2);

    /** A step in a bundle's life cycle. */
    interface Step {
        void run() throws BundleException;
    }

    private final Set<Bundle> hung = ConcurrentHashMap.newKeySet();

    /** Whether a step still has not returned. It holds the bundle's lock, so any further step would hang too. */
    boolean isHung(Bundle bundle) {
        return hung.contains(bundle);
    }

    /** Returns why the step failed, if it did. */
    Optional<String> run(Bundle bundle, Duration limit, Step step) throws InterruptedException {
        if (!hung.add(bundle)) {
            return Optional.of("its code still hangs. Only a new process is rid of it");
        }
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            try {
                step.run();
                return true;
            } finally {
                hung.remove(bundle);
            }
        });
        Thread thread = new Thread(task, "corvid-bundle-" + bundle.getSymbolicName());
        thread.setDaemon(true);
        thread.start();
        try {
            task.get(limit.toMillis(), MILLISECONDS);
            return Optional.empty();
        } catch (ExecutionException e) {
            return Optional.of(rootCause(e));
        } catch (TimeoutException e) {
            thread.interrupt();
            thread.join(AFTER_INTERRUPT.toMillis());
            return Optional.of("it took over " + limit.toSeconds() + " s. Move slow work to a thread of its own");
        }
    }

    static String rootCause(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null) {
            return rootCause(cause);
        }
        return failure instanceof BundleException ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}
