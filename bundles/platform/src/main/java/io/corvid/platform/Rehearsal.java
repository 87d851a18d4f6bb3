package io.corvid.platform;

import io.corvid.api.command.CommandException;
import io.corvid.platform.deploy.Deployer;
import io.corvid.platform.deploy.Swap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.FrameworkWiring;

/** {@code corvid start --check}: finds what would not resolve, and starts nothing. */
final class Rehearsal {
    private Rehearsal() {}

    static void run(IntentStore store, Deployer deployer, Bundle framework) throws CommandException {
        Swap swap = deployer.prepare(store.current().plan(), Set.of());
        List<String> faults = new ArrayList<>();
        store.skipped().forEach((jar, why) -> faults.add(jar + " would be skipped: " + why + "."));
        swap.obstacles().forEach(problem -> faults.add(problem.message()));
        if (faults.isEmpty()
                && !framework
                        .adapt(FrameworkWiring.class)
                        .resolveBundles(swap.arriving().values())) {
            swap.arriving().values().stream()
                    .filter(bundle -> bundle.getState() == Bundle.INSTALLED)
                    .forEach(bundle -> faults.add(bundle.getSymbolicName()
                            + " does not resolve: the packages that it imports conflict. Build it for this release."));
        }
        if (!faults.isEmpty()) {
            throw new CommandException(String.join(" ", faults));
        }
        try {
            framework.stop();
        } catch (BundleException e) {
            throw new CommandException("The check did not end in order: " + e.getMessage(), e);
        }
    }
}
