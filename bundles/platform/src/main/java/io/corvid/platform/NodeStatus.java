package io.corvid.platform;

import static java.util.stream.Collectors.toSet;

import io.corvid.api.health.Health;
import io.corvid.platform.deploy.Problem;
import io.corvid.platform.health.Finding;
import io.corvid.platform.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How the node is at one moment.
 *
 * @param disrupted whether bundles that it cannot do without are being started or exchanged
 * @param skipped the jars that could not be read at start, with the reasons
 */
public record NodeStatus(
        boolean disrupted, Plan plan, List<Finding> findings, List<Problem> problems, Map<String, String> skipped) {

    /** Why the node is not ready; nothing if it is. A plugin that did not start is named, but holds nothing up. */
    public List<String> obstacles() {
        List<String> obstacles = new ArrayList<>();
        if (disrupted) {
            obstacles.add("Bundles are starting or being replaced.");
        }
        problems.stream()
                .filter(problem -> plan.requires(problem.bundle()))
                .forEach(problem -> obstacles.add(problem.message()));
        findings.stream()
                .filter(finding -> !finding.is(Health.State.READY) && !finding.is(Health.State.DEGRADED))
                .forEach(finding ->
                        obstacles.add(finding.bundle() + ": " + finding.health().detail()));
        return obstacles;
    }

    /** Every jar and bundle that does not run. */
    public List<String> warnings() {
        return Stream.concat(
                        skipped.entrySet().stream().map(jar -> jar.getKey() + " was skipped: " + jar.getValue() + "."),
                        problems.stream().map(Problem::message))
                .toList();
    }

    /** The names of the bundles that do not run, or whose health check has failed. */
    public Set<String> broken() {
        return Stream.concat(
                        problems.stream().map(Problem::bundle),
                        findings.stream()
                                .filter(finding -> finding.is(Health.State.FAILED))
                                .map(Finding::bundle))
                .collect(toSet());
    }
}
