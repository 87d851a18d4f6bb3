package io.corvid.platform;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toSet;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.Outcome;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.api.health.Health;
import io.corvid.boot.IoErrors;
import io.corvid.boot.Launch;
import io.corvid.platform.access.Authorizers;
import io.corvid.platform.deploy.Deployer;
import io.corvid.platform.deploy.Deployer.Occasion;
import io.corvid.platform.deploy.Swap;
import io.corvid.platform.health.Finding;
import io.corvid.platform.health.HealthMonitor;
import io.corvid.platform.plan.Candidate;
import io.corvid.platform.plan.Intent;
import io.corvid.platform.plan.Plan;
import io.corvid.platform.secret.Resolver;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts what the node should run, and changes it one command at a time, wholly or not at all. */
@Component(service = NodeManager.class, immediate = true)
public final class NodeManager {
    private static final Logger LOG = LoggerFactory.getLogger(NodeManager.class);
    private static final Duration POLL = Duration.ofMillis(20);

    /** After this a bundle that is still starting, such as a broker that recovers its logs, is left to go on. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** The step from the present intent to the next. */
    public interface Change {
        Intent apply(Intent current) throws CommandException;
    }

    private final Bundle framework;
    private final Launch launch;
    private final IntentStore store;
    private final HealthMonitor health;
    private final Deployer deployer;
    private final Authorizers authorizers;
    private final NodeAudit audit;

    private final Resolver secrets;
    private final Settling settling;
    private final SwapCounts swaps = new SwapCounts();
    private final Lock changing = new ReentrantLock(true);
    private final CountDownLatch deployedOnce = new CountDownLatch(1);
    private final Thread starter = new Thread(this::start, "corvid-start");
    private volatile boolean disrupted = true;

    @Activate
    public NodeManager(
            @Reference Launch launch,
            @Reference IntentStore store,
            @Reference HealthMonitor health,
            @Reference Authorizers authorizers,
            @Reference NodeAudit audit,
            @Reference Deployer deployer,
            @Reference Resolver secrets) {
        this.secrets = secrets;
        framework =
                FrameworkUtil.getBundle(NodeManager.class).getBundleContext().getBundle(0);
        this.launch = launch;
        this.store = store;
        this.health = health;
        this.authorizers = authorizers;
        this.audit = audit;
        this.deployer = deployer;
        settling = new Settling(deployer, health, authorizers);
    }

    @Activate
    void activate(BundleContext context) {
        // Features run at a start level that the framework reaches only after the core has started.
        context.addFrameworkListener(event -> {
            if (event.getType() == FrameworkEvent.STARTED) {
                starter.start();
            }
        });
    }

    @Deactivate
    void deactivate() {
        starter.interrupt();
    }

    public Intent intent() {
        return store.current();
    }

    SwapCounts swaps() {
        return swaps;
    }

    public NodeStatus status() {
        // A bundle that starts meanwhile has a health check that is not among these.
        boolean wasDisrupted = disrupted;
        List<Finding> delay = deployer.delay().map(why -> new Finding("Secrets", Health.starting(why))).stream()
                .toList();
        List<Finding> findings = Stream.of(delay, health.findings(), authorizers.findings(), audit.findings())
                .flatMap(List::stream)
                .toList();
        return new NodeStatus(
                wasDisrupted || disrupted, deployer.deployed(), findings, deployer.problems(), store.skipped());
    }

    private void start() {
        try {
            if (launch.onlyCheck()) {
                Rehearsal.run(store, deployer, framework);
                return;
            }
            try {
                follow(intent());
                deployer.perform(deployer.prepare(intent().plan(), Set.of()), Occasion.START, authorizers::holdBack);
                store.deleteUnusedJars();
                disrupted = false;
            } finally {
                deployedOnce.countDown();
            }
            awaitFeatures();
            audit.startEnded(Outcome.SUCCESS, null);
            announceStart();
        } catch (CommandException e) {
            abort(e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.debug("The start failed", e);
            abort("The start failed: " + e);
        }
    }

    private void abort(String message) {
        // A stop takes away the bundles that the start still waits for, which is no failure. A listener for
        // the stop could hear of it after the broker's, which ends the engine.
        if (framework.getState() != Bundle.ACTIVE) {
            return;
        }
        audit.startEnded(Outcome.FAILURE, secrets.redact(message));
        launch.abort().accept(secrets.redact(message));
    }

    private void announceStart() {
        status().warnings().forEach(LOG::warn);
        List<Finding> recovering = health.findings(health::recovers).stream()
                .filter(finding -> finding.is(Health.State.FAILED))
                .toList();
        if (!recovering.isEmpty()) {
            recovering.forEach(finding -> LOG.warn(
                    "Corvid has started without {}, which keeps trying. See 'corvid status'. {}",
                    finding.bundle(),
                    secrets.redact(finding.health().detail())));
        } else if (authorizers.missing().isEmpty()) {
            LOG.info("Corvid is ready. Its logs are in {}", launch.data().logs());
        } else {
            LOG.warn("Corvid has started. {}", absence());
        }
    }

    private String absence() {
        return "Only super.users are served until this authorizer is there: " + String.join(", ", authorizers.missing())
                + ".";
    }

    /** Tells the parts of the core what the node is now meant to be. */
    private void follow(Intent intent) throws CommandException {
        Plan plan = intent.plan();
        secrets.follow(intent.settings());
        authorizers.require(plan.authorizers());
        audit.follow(intent, plan);
    }

    /** Commands may run between the polls: a node can wait for its quorum for a long time. */
    private void awaitFeatures() throws CommandException, InterruptedException {
        while (true) {
            changing.lockInterruptibly();
            try {
                if (settling.hasStarted()) {
                    store.commit(intent().rememberingAuthorizers(authorizers.present()));
                    return;
                }
            } catch (IOException e) {
                throw new CommandException(
                        "Cannot store which authorizers are required: " + IoErrors.describe(e) + ".", e);
            } finally {
                changing.unlock();
            }
            Thread.sleep(POLL.toMillis());
        }
    }

    /** Returns the bundle as it now runs. */
    public Candidate install(Path jar, Invocation user) throws CommandException {
        AtomicReference<Candidate> admitted = new AtomicReference<>();
        change(
                current -> {
                    Candidate candidate = store.admit(jar);
                    admitted.set(candidate);
                    return current.withBundle(candidate);
                },
                Set.of(),
                user);
        return requireNonNull(admitted.get());
    }

    /** Makes the change, and records it in the user's name. */
    public void change(Act act, Change change, Set<String> restart, Invocation user) throws CommandException {
        user.audited(act, intended -> {
            change(change, restart, user);
            return intended;
        });
    }

    /** Returns once the bundles that it touches serve again; if one fails, the change is undone. */
    public void change(Change change, Set<String> restart, Invocation user) throws CommandException {
        try {
            while (!deployedOnce.await(POLL.toMillis(), MILLISECONDS)) {
                if (deployer.delay().isPresent()) {
                    storeForNextStart(change, user);
                    return;
                }
            }
            changing.lockInterruptibly();
            try {
                try {
                    makeOrUndo(change.apply(intent()), restart, user);
                } finally {
                    follow(intent());
                }
                if (!authorizers.missing().isEmpty()) {
                    user.print(absence());
                }
            } finally {
                disrupted = false;
                store.deleteUnusedJars();
                changing.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandException("The node is stopping.", e);
        }
    }

    /** A start may wait for ever because of an override, which must still be open to repair. */
    private void storeForNextStart(Change change, Invocation user) throws CommandException {
        changing.lock();
        try {
            Intent next = change.apply(intent());
            audit.check(next.plan());
            store.commit(next);
            user.print("The start waits for a secret, so this is only stored. Stop the node and start it again.");
        } catch (IOException e) {
            throw new CommandException("Cannot store the change: " + IoErrors.describe(e) + ".", e);
        } finally {
            changing.unlock();
        }
    }

    private void makeOrUndo(Intent next, Set<String> restart, Invocation user)
            throws CommandException, InterruptedException {
        Plan before = deployer.deployed();
        audit.check(next.plan());
        Swap swap = deployer.prepare(next.plan(), restart);
        try {
            if (!swap.obstacles().isEmpty()) {
                throw new CommandException(swap.obstacles().get(0).message());
            }
            deployer.rehearse(swap);
        } catch (CommandException e) {
            deployer.abandon(swap);
            throw new CommandException(e.getMessage() + " Nothing was changed.");
        }
        // What was broken already may stay so, or it could never be mended one setting at a time.
        Set<String> broken = status().broken();
        Set<String> bystanders = swap.plan().bundles().keySet().stream()
                .filter(name -> swap.plan().requires(name) && !broken.contains(name))
                .collect(toSet());
        Set<String> mustServe = swap.touched();
        mustServe.removeAll(broken);
        mustServe.addAll(swap.arriving().keySet());
        mustServe.addAll(restart);
        disrupted = swap.touched().stream()
                .anyMatch(name -> before.requires(name) || swap.plan().requires(name));
        boolean kept = false;
        try {
            perform(swap, Occasion.CHANGE, mustServe, bystanders, user);
            store.commit(next.rememberingAuthorizers(authorizers.present()));
            kept = true;
        } catch (CommandException e) {
            throw undo(before, restart, e.getMessage(), user);
        } catch (IOException e) {
            throw undo(before, restart, "Cannot store the change: " + IoErrors.describe(e) + ".", user);
        } finally {
            swaps.add(swap.touched(), kept);
        }
    }

    private CommandException undo(Plan before, Set<String> restart, String cause, Invocation user)
            throws InterruptedException {
        LOG.warn("Rolling back: {}", cause);
        Swap swap = deployer.prepare(before, restart);
        try {
            perform(swap, Occasion.ROLLBACK, swap.touched(), Set.of(), user);
            return new CommandException(cause + " The change was rolled back.", new Undisclosed("ROLLED_BACK"));
        } catch (CommandException e) {
            return new CommandException(
                    cause + " The change was rolled back, but this remains: " + e.getMessage(),
                    new Undisclosed("ROLLBACK_FAILED"));
        }
    }

    private void perform(Swap swap, Occasion occasion, Set<String> mustServe, Set<String> bystanders, Invocation user)
            throws CommandException, InterruptedException {
        user.progress("Changing " + String.join(", ", swap.touched()));
        deployer.perform(swap, occasion, authorizers::holdBack);
        Set<String> awaited = new LinkedHashSet<>();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!settling.isDone(mustServe::contains, bystanders, waitingFor -> {
            if (awaited.add(waitingFor)) {
                user.progress(waitingFor);
            }
        })) {
            if (System.nanoTime() - deadline > 0) {
                user.print("Not everything serves yet; 'corvid status' follows it.");
                return;
            }
            Thread.sleep(POLL.toMillis());
        }
    }
}
