package io.corvid.platform;

import io.corvid.api.command.CommandException;
import io.corvid.api.health.Health;
import io.corvid.platform.access.Authorizers;
import io.corvid.platform.deploy.Deployer;
import io.corvid.platform.deploy.Problem;
import io.corvid.platform.health.Finding;
import io.corvid.platform.health.HealthMonitor;
import io.corvid.platform.plan.Plan;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Judges whether bundles that have been started serve. */
final class Settling {
    private final Deployer deployer;
    private final HealthMonitor health;
    private final Authorizers authorizers;

    Settling(Deployer deployer, HealthMonitor health, Authorizers authorizers) {
        this.deployer = deployer;
        this.health = health;
        this.authorizers = authorizers;
    }

    /** Whether the start is over. Throws if a bundle that the node requires has failed, and will not recover. */
    boolean hasStarted() throws CommandException {
        return isDone(deployer.deployed()::requires, health::recovers, Set.of(), waitingFor -> {});
    }

    /**
     * Whether these bundles all serve. Throws if one of them has failed.
     *
     * @param bystanders bundles that were not touched, and must not have lost what they need
     */
    boolean isDone(Predicate<String> bundles, Set<String> bystanders, Consumer<String> waitingFor)
            throws CommandException {
        return isDone(bundles, bundle -> false, bystanders, waitingFor);
    }

    private boolean isDone(
            Predicate<String> bundles, Predicate<String> mayFail, Set<String> bystanders, Consumer<String> waitingFor)
            throws CommandException {
        // Asked first: a bundle publishes its services before it says that it is ready.
        List<Finding> findings = health.findings(bundles);
        List<Problem> problems = problems()
                .filter(problem -> bundles.test(problem.bundle()) || bystanders.contains(problem.bundle()))
                .toList();
        for (Problem problem : problems) {
            if (problem.stage() != Problem.Stage.IDLE) {
                throw new CommandException(problem.message());
            }
        }
        boolean settled = true;
        for (Finding finding : findings) {
            if (finding.is(Health.State.FAILED) && !mayFail.test(finding.bundle())) {
                throw new CommandException(finding.health().detail());
            }
            if (finding.is(Health.State.STARTING)) {
                waitingFor.accept(finding.bundle() + ": " + finding.health().detail());
                settled = false;
            }
        }
        if (settled && !problems.isEmpty()) {
            refuseUnlessAwaited(problems.get(0));
        }
        return settled && problems.isEmpty();
    }

    /** What an idle bundle lacks may yet come from one that is starting, such as the broker. */
    private void refuseUnlessAwaited(Problem idle) throws CommandException {
        if (health.findings().stream().noneMatch(finding -> finding.is(Health.State.STARTING))
                && problems().anyMatch(idle::equals)) {
            throw new CommandException(idle.message());
        }
    }

    private Stream<Problem> problems() {
        Plan plan = deployer.deployed();
        Set<String> present = authorizers.present();
        Stream<Problem> silent = plan.authorizers().stream()
                .filter(name -> plan.bundles().containsKey(name) && !present.contains(name))
                .map(name -> new Problem(
                        name, Problem.Stage.IDLE, "it is a required authorizer, and publishes no Authorizer service"));
        return Stream.concat(deployer.problems().stream(), silent);
    }
}
