package io.corvid.metrics;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.api.metrics.Metric;
import io.corvid.api.metrics.MetricSource;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** The node's sources, of which none can hang or fail the one who asks. It is thread-safe. */
@Component(service = Sources.class, immediate = true)
public final class Sources {
    private static final Metric UP = Metric.gauge(
            "corvid_metrics_source_up", "Whether all the metrics of a bundle could be read in time.", "bundle");
    private static final Duration LIMIT = Duration.ofSeconds(5);

    /** An agent reads one attribute after another, and a source is asked once for them all. */
    private static final Duration ONE_POLL = Duration.ofSeconds(2);

    /** The oldest service is first, and its labels count where two declare one name. */
    private final Map<Long, Probe> probes = new ConcurrentSkipListMap<>();

    private final Beans beans = new Beans(ManagementFactory.getPlatformMBeanServer(), this::read);

    /** Idle threads end soon, and with them whatever a source left in thread-local variables. */
    private final ExecutorService threads =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 1, SECONDS, new SynchronousQueue<>(), task -> {
                Thread thread = new Thread(null, task, "corvid-metrics", 0, false);
                thread.setContextClassLoader(null);
                thread.setDaemon(true);
                return thread;
            });

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addSource(MetricSource source, ServiceReference<MetricSource> reference) {
        Probe probe = new Probe(reference.getBundle().getSymbolicName(), source, threads);
        probes.put(idOf(reference), probe);
        probe.whenDeclared(this::showBeans);
    }

    void removeSource(ServiceReference<MetricSource> reference) {
        probes.remove(idOf(reference));
        showBeans();
    }

    private static Long idOf(ServiceReference<?> reference) {
        return (Long) reference.getProperty(Constants.SERVICE_ID);
    }

    private synchronized void showBeans() {
        beans.show(threads.isShutdown() ? Set.of() : declared());
    }

    private Set<Metric> declared() {
        Map<String, Metric> byName = new HashMap<>(Map.of(UP.name(), UP));
        probes.values().forEach(probe -> probe.metrics().forEach(metric -> byName.putIfAbsent(metric.name(), metric)));
        return Set.copyOf(byName.values());
    }

    /** The sources begin at once, and the supplier waits for them. */
    Supplier<Figures> askAll() {
        return ask(List.copyOf(probes.values()), Duration.ZERO);
    }

    /** It asks only the sources that have the metric. */
    private Figures read(Metric metric) {
        List<Probe> chosen = probes.values().stream()
                .filter(probe -> metric.equals(UP) || probe.metrics().contains(metric))
                .toList();
        return ask(chosen, ONE_POLL).get();
    }

    private Supplier<Figures> ask(List<Probe> chosen, Duration age) {
        List<Future<Figures>> calls =
                chosen.stream().map(probe -> probe.ask(age)).toList();
        long deadline = System.nanoTime() + LIMIT.toNanos();
        return () -> collect(chosen, calls, deadline);
    }

    private Figures collect(List<Probe> chosen, List<Future<Figures>> calls, long deadline) {
        List<Optional<Figures>> answers = IntStream.range(0, chosen.size())
                .mapToObj(i -> chosen.get(i).answer(calls.get(i), deadline))
                .toList();
        Figures all = new Figures(declared());
        Map<String, Boolean> up = new TreeMap<>();
        for (int i = 0; i < chosen.size(); i++) {
            Probe probe = chosen.get(i);
            answers.get(i).ifPresent(all::addAll);
            up.merge(
                    probe.bundle(),
                    answers.get(i).isPresent() && all.metrics().containsAll(probe.metrics()),
                    Boolean::logicalAnd);
        }
        up.forEach((bundle, whole) -> all.add(UP, whole, bundle));
        return all;
    }

    @Deactivate
    void stop() {
        threads.shutdown();
        showBeans();
    }
}
