package io.corvid.platform.deploy;

import io.corvid.platform.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.osgi.framework.Bundle;

/**
 * A change that is ready to be made: its new bundles are installed beside the old, and nothing has been stopped.
 *
 * @param arriving by symbolic name
 * @param reloading the bundles that go, or get a new class loader
 * @param stopping those, and the ones whose settings change
 * @param obstacles what is already known to go wrong
 */
public record Swap(
        Plan plan,
        Map<String, Bundle> arriving,
        Set<Bundle> leaving,
        Set<Bundle> reloading,
        Set<Bundle> stopping,
        List<Problem> obstacles) {

    /** The names of the bundles that stop or start. */
    public Set<String> touched() {
        Set<String> names = new TreeSet<>(arriving.keySet());
        stopping.forEach(bundle -> names.add(bundle.getSymbolicName()));
        return names;
    }
}
