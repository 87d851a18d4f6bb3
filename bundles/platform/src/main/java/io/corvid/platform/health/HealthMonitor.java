package io.corvid.platform.health;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import java.time.Duration;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Calls the health checks, so that none of them can hang or fail the caller. */
@Component(service = HealthMonitor.class)
public final class HealthMonitor {
    private static final Duration LIMIT = Duration.ofSeconds(2);

    private final Map<HealthCheck, Probe> probes = Collections.synchronizedMap(new IdentityHashMap<>());

    /** Idle threads end soon, and with them whatever a check left in thread-local variables. */
    private final ExecutorService threads =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, SECONDS, new SynchronousQueue<>(), task -> {
                Thread thread = new Thread(null, task, "corvid-health", 0, false);
                thread.setContextClassLoader(null);
                thread.setDaemon(true);
                return thread;
            });

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addCheck(HealthCheck check, ServiceReference<HealthCheck> reference) {
        boolean recovers = Boolean.parseBoolean(String.valueOf(reference.getProperty(HealthCheck.RECOVERS)));
        probes.put(check, new Probe(reference.getBundle().getSymbolicName(), check, recovers));
    }

    void removeCheck(HealthCheck check) {
        probes.remove(check);
    }

    /** Whether the bundle says that it recovers from a failure by itself. */
    public boolean recovers(String bundle) {
        return Stream.of(probes.values().toArray(new Probe[0]))
                .anyMatch(probe -> probe.recovers && probe.bundle.equals(bundle));
    }

    public List<Finding> findings() {
        return findings(bundle -> true);
    }

    public List<Finding> findings(Predicate<String> bundles) {
        List<Probe> chosen = Stream.of(probes.values().toArray(new Probe[0]))
                .filter(probe -> bundles.test(probe.bundle))
                .sorted(comparing(probe -> probe.bundle))
                .toList();
        List<Future<Health>> answers = chosen.stream().map(Probe::ask).toList();
        long deadline = System.nanoTime() + LIMIT.toNanos();
        return IntStream.range(0, chosen.size())
                .mapToObj(i -> new Finding(chosen.get(i).bundle, answerBy(deadline, answers.get(i))))
                .toList();
    }

    private static Health answerBy(long deadline, Future<Health> answer) {
        try {
            return answer.get(deadline - System.nanoTime(), NANOSECONDS);
        } catch (ExecutionException e) {
            return Health.failed("Its health check threw " + e.getCause());
        } catch (TimeoutException e) {
            return Health.failed("Its health check has not answered for over " + LIMIT.toSeconds() + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Health.starting("The node is stopping");
        }
    }

    /** Shares a call among those who ask meanwhile, so a check that hangs holds one thread. */
    private final class Probe {
        private final String bundle;
        private final HealthCheck check;
        private final boolean recovers;
        private @Nullable Future<Health> call;

        Probe(String bundle, HealthCheck check, boolean recovers) {
            this.recovers = recovers;
            this.bundle = bundle;
            this.check = check;
        }

        synchronized Future<Health> ask() {
            if (call == null || call.isDone()) {
                call = threads.submit(() -> requireNonNull(check.check(), "no answer"));
            }
            return call;
        }
    }
}
