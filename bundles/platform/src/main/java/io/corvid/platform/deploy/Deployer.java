package io.corvid.platform.deploy;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.corvid.api.command.CommandException;
import io.corvid.boot.Installation;
import io.corvid.platform.deploy.Problem.Stage;
import io.corvid.platform.plan.Candidate;
import io.corvid.platform.plan.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the framework match a plan, in two steps: {@link #prepare} disturbs nothing, and {@link #perform} stops,
 * exchanges and starts. One thread at a time may change things; any may read.
 */
@Component(service = Deployer.class)
public final class Deployer {
    private static final Logger LOG = LoggerFactory.getLogger(Deployer.class);
    private static final Duration STEP_LIMIT = Duration.ofSeconds(20);

    /** A broker flushes its logs when it stops, which takes as long as it takes. */
    private static final Duration REQUIRED_STOP_LIMIT = Duration.ofHours(1);

    /** Requests wait for an authorizer for ten seconds, in which a rollback must fit too. */
    private static final Duration AUTHORIZER_STOP_LIMIT = Duration.ofSeconds(2);

    private static final Duration AUTHORIZER_START_LIMIT = Duration.ofSeconds(5);

    /** Why a swap is made. */
    public enum Occasion {
        /** No more bundles start once a required one has failed. */
        START,
        CHANGE,
        ROLLBACK
    }

    private final BundleContext context;
    private final Configurer configurer;
    private final FrameworkWiring wiring;
    private final Requirements requirements;
    private final Components components;
    private final Guard guard = new Guard();
    private final Map<String, Bundle> bundles = new ConcurrentHashMap<>();
    private final Map<String, Problem> notStarted = new ConcurrentHashMap<>();
    private volatile Plan deployed = Plan.EMPTY;

    @Activate
    public Deployer(
            BundleContext context, @Reference ServiceComponentRuntime runtime, @Reference Configurer configurer) {
        this.context = context;
        this.configurer = configurer;
        wiring = context.getBundle(0).adapt(FrameworkWiring.class);
        requirements = new Requirements(wiring);
        components = new Components(context, runtime);
    }

    /** Whether the bundle is as the archive shipped it, and so no stranger's code. */
    public static boolean isBuiltIn(Bundle bundle) {
        return Installation.hasShipped(bundle.getLocation());
    }

    public Plan deployed() {
        return deployed;
    }

    /** The bundles of the deployed plan that do not run, in its order. */
    public List<Problem> problems() {
        return deployed.bundles().keySet().stream()
                .flatMap(name -> Optional.ofNullable(notStarted.get(name)).or(() -> inactivity(name)).stream())
                .toList();
    }

    private Optional<Problem> inactivity(String name) {
        return Optional.ofNullable(bundles.get(name))
                .filter(bundle -> bundle.getState() == Bundle.ACTIVE)
                .flatMap(bundle -> components
                        .failure(bundle)
                        .map(cause -> new Problem(name, Stage.ACTIVATE, cause))
                        .or(() -> components.idleness(bundle).map(cause -> new Problem(name, Stage.IDLE, cause))));
    }

    /** Installs the plan's new bundles beside the old ones, and works out what the exchange involves. */
    public Swap prepare(Plan plan, Set<String> restart) {
        List<Problem> obstacles = new ArrayList<>();
        Map<String, Bundle> arriving = new HashMap<>();
        for (String name : plan.bundlesNotIn(deployed)) {
            Candidate candidate = requireNonNull(plan.bundles().get(name)).candidate();
            try (InputStream jar = Files.newInputStream(candidate.jar().file())) {
                arriving.put(
                        name, context.installBundle(candidate.origin() + ":" + name + "#" + UUID.randomUUID(), jar));
            } catch (IOException | BundleException e) {
                obstacles.add(new Problem(name, Stage.INSTALL, Guard.rootCause(e)));
            }
        }

        Set<Bundle> leaving = named(deployed.bundlesNotIn(plan));
        Set<Bundle> reloading = new HashSet<>();
        Stream.concat(leaving.stream(), named(restart).stream()).forEach(root -> {
            Collection<Bundle> closure = wiring.getDependencyClosure(Set.of(root));
            if (bundles.values().containsAll(closure)) {
                reloading.addAll(closure);
            } else {
                obstacles.add(new Problem(
                        root.getSymbolicName(), Stage.REMOVE, "the core uses its packages. Restart the node"));
            }
        });
        Stream.concat(arriving.values().stream(), reloading.stream())
                .filter(bundle -> !leaving.contains(bundle))
                .forEach(bundle -> requirements
                        .unmet(bundle, leaving)
                        .ifPresent(
                                cause -> obstacles.add(new Problem(bundle.getSymbolicName(), Stage.RESOLVE, cause))));

        Set<String> pids = plan.pidsChangedFrom(deployed);
        Set<Bundle> stopping = new HashSet<>(reloading);
        bundles.values().stream()
                .filter(bundle -> components.usesAny(bundle, pids))
                .forEach(stopping::add);
        return new Swap(plan, arriving, leaving, reloading, stopping, obstacles);
    }

    public void abandon(Swap swap) throws InterruptedException {
        for (Bundle bundle : swap.arriving().values()) {
            attempt(bundle, "be uninstalled", STEP_LIMIT, bundle::uninstall);
        }
    }

    /**
     * Makes the swap. Afterwards {@link #problems} tells how it went.
     *
     * @param inFlux is told, each time that they change, the names of the bundles that have yet to be started
     * @throws CommandException if a placeholder cannot be resolved, which leaves later bundles unstarted
     */
    public void perform(Swap swap, Occasion occasion, Consumer<Set<String>> inFlux)
            throws CommandException, InterruptedException {
        Set<String> awaited = new HashSet<>(deployed.authorizers());
        awaited.removeIf(name -> deployed.requires(name)
                && !requireNonNull(deployed.bundles().get(name)).candidate().authorizer());
        Set<String> unstarted = swap.touched();
        try {
            inFlux.accept(unstarted);
            exchange(swap, awaited);
            boolean providersRun = false;
            for (Plan.Entry entry : deployed.bundles().values()) {
                if (entry.candidate().secretProvider()) {
                    configurer.beforeProvider(deployed, entry, occasion == Occasion.START);
                } else if (!providersRun) {
                    providersRun = true;
                    configureTheRest(occasion);
                }
                String name = entry.candidate().name();
                Duration limit =
                        occasion == Occasion.CHANGE && awaited.contains(name) ? AUTHORIZER_START_LIMIT : STEP_LIMIT;
                if (!start(name, limit) && occasion == Occasion.START && deployed.requires(name)) {
                    return;
                }
                unstarted.remove(name);
                inFlux.accept(unstarted);
            }
        } finally {
            inFlux.accept(Set.of());
            StaleLocks.release(context.getBundles());
        }
    }

    private void configureTheRest(Occasion occasion) throws CommandException, InterruptedException {
        try {
            configurer.applyAll(deployed, occasion == Occasion.START);
            if (occasion == Occasion.START) {
                configurer.awaitKafkasSecrets();
            }
        } catch (CommandException e) {
            // A provider that did not start is the likelier cause.
            String providers = problems().stream()
                    .filter(problem -> requireNonNull(deployed.bundles().get(problem.bundle()))
                            .candidate()
                            .secretProvider())
                    .map(problem -> problem.message() + " ")
                    .collect(joining());
            throw new CommandException(providers + e.getMessage(), e);
        }
    }

    /** Throws if a placeholder of the swap is already known not to resolve. */
    public void rehearse(Swap swap) throws CommandException {
        boolean providersArrive = swap.plan().bundles().values().stream()
                .map(Plan.Entry::candidate)
                .anyMatch(candidate ->
                        candidate.secretProvider() && swap.touched().contains(candidate.name()));
        configurer.rehearse(swap.plan(), swap.plan().pidsChangedFrom(deployed), providersArrive);
    }

    /** The secret that the start waits for, and why. */
    public Optional<String> delay() {
        return configurer.delay();
    }

    /** The configurations that the swap changes, and those of the bundles that it restarts. */
    private Set<String> pidsOf(Swap swap) {
        Set<String> pids = new TreeSet<>(swap.plan().pidsChangedFrom(deployed));
        swap.plan().configurations().keySet().stream()
                .filter(pid -> swap.stopping().stream().anyMatch(bundle -> components.usesAny(bundle, Set.of(pid))))
                .forEach(pids::add);
        return pids;
    }

    private void exchange(Swap swap, Set<String> awaited) throws InterruptedException {
        configurer.expect(pidsOf(swap));
        // A bundle's closure holds those of its dependents, so the smaller ones depend on the larger.
        for (Bundle bundle : swap.stopping().stream()
                .sorted(comparing(
                        each -> wiring.getDependencyClosure(Set.of(each)).size()))
                .toList()) {
            String name = bundle.getSymbolicName();
            Duration limit = deployed.requires(name) ? REQUIRED_STOP_LIMIT : STEP_LIMIT;
            attempt(bundle, "stop", awaited.contains(name) ? AUTHORIZER_STOP_LIMIT : limit, bundle::stop);
        }
        for (Bundle bundle : swap.leaving()) {
            bundles.remove(bundle.getSymbolicName());
            attempt(bundle, "be uninstalled", STEP_LIMIT, bundle::uninstall);
        }
        refresh(swap.reloading());

        bundles.putAll(swap.arriving());
        notStarted.keySet().removeAll(swap.touched());
        notStarted.keySet().retainAll(swap.plan().bundles().keySet());
        // A bundle that did not resolve gets another try: the swap may have brought what it lacked.
        notStarted.values().removeIf(problem -> problem.stage() == Stage.RESOLVE);
        swap.obstacles().forEach(problem -> notStarted.put(problem.bundle(), problem));

        deployed = swap.plan();
    }

    private boolean start(String name, Duration limit) throws InterruptedException {
        Bundle bundle = bundles.get(name);
        if (bundle == null || notStarted.containsKey(name)) {
            return false;
        }
        if (bundle.getState() == Bundle.ACTIVE) {
            return true;
        }
        Optional<String> failure = guard.run(bundle, limit, () -> {
            bundle.start(Bundle.START_TRANSIENT);
            components.activateAll(bundle);
            // A start that hung may end long after its bundle was replaced, and must not serve beside the new one.
            if (!bundle.equals(bundles.get(name))) {
                bundle.uninstall();
            }
        });
        Stage stage = bundle.getState() == Bundle.INSTALLED ? Stage.RESOLVE : Stage.ACTIVATE;
        failure.ifPresent(cause -> notStarted.put(name, new Problem(name, stage, cause)));
        return failure.isEmpty() && components.failure(bundle).isEmpty();
    }

    private void refresh(Set<Bundle> reloading) throws InterruptedException {
        List<Bundle> free =
                reloading.stream().filter(bundle -> !guard.isHung(bundle)).toList();
        if (!free.isEmpty()) {
            CountDownLatch done = new CountDownLatch(1);
            wiring.refreshBundles(free, event -> done.countDown());
            if (!done.await(STEP_LIMIT.toSeconds(), SECONDS)) {
                LOG.warn("A bundle that hangs keeps the framework from releasing old classes");
            }
        }
    }

    private void attempt(Bundle bundle, String verb, Duration limit, Guard.Step step) throws InterruptedException {
        String name = bundle.getSymbolicName();
        guard.run(bundle, limit, step).ifPresent(cause -> LOG.warn("{} did not {} in order: {}", name, verb, cause));
    }

    private Set<Bundle> named(Set<String> names) {
        return names.stream().map(bundles::get).filter(Objects::nonNull).collect(toSet());
    }
}
