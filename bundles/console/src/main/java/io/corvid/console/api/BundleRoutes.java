package io.corvid.console.api;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.api.access.Operation;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Commands;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWiring;

/** This node's bundles and how they are wired. Nothing here changes one: that needs the admin socket. */
record BundleRoutes(Commands commands) {
    /**
     * @param packages those that it imports, by the bundle that exports them
     * @param services those that it uses, by the bundle that publishes them
     */
    private record Wiring(
            Map<String, Set<String>> packages, Map<String, Set<String>> services, Set<String> publishes) {}

    private record Bundles(JsonNode status, JsonNode bundles, Map<String, Wiring> wiring) {}

    void addTo(Router router) {
        router.cluster("GET bundles", Right.INSPECT, this::list);
    }

    private Object list(Call call) throws IOException {
        call.caller().requireOnCluster(Operation.DESCRIBE);
        ObjectNode status = (ObjectNode) commands.report(call.caller(), "status");
        return new Bundles(
                status.retain("ready", "version", "features", "checks", "problems"),
                commands.report(call.caller(), "bundle", "list"),
                Stream.of(commands.neighbours().context().getBundles())
                        .collect(toMap(Bundle::getSymbolicName, BundleRoutes::wiringOf, (old, arriving) -> arriving)));
    }

    private static Wiring wiringOf(Bundle bundle) {
        Wiring wiring = new Wiring(new TreeMap<>(), new TreeMap<>(), new TreeSet<>());
        try {
            Optional.ofNullable(bundle.adapt(BundleWiring.class))
                    .map(resolved -> resolved.getRequiredWires(BundleRevision.PACKAGE_NAMESPACE))
                    .orElse(List.of())
                    .forEach(wire -> note(
                            wiring.packages(),
                            wire.getProvider().getBundle(),
                            Stream.of(String.valueOf(
                                    wire.getCapability().getAttributes().get(BundleRevision.PACKAGE_NAMESPACE)))));
            all(bundle.getServicesInUse())
                    .forEach(service -> note(wiring.services(), service.getBundle(), namesOf(service)));
            all(bundle.getRegisteredServices()).flatMap(BundleRoutes::namesOf).forEach(wiring.publishes()::add);
            wiring.services().remove(bundle.getSymbolicName());
            return wiring;
        } catch (IllegalStateException uninstalledMeanwhile) {
            return wiring;
        }
    }

    private static void note(Map<String, Set<String>> byBundle, @Nullable Bundle from, Stream<String> names) {
        if (from != null) {
            names.forEach(byBundle.computeIfAbsent(from.getSymbolicName(), any -> new TreeSet<>())::add);
        }
    }

    private static Stream<ServiceReference<?>> all(ServiceReference<?> @Nullable [] services) {
        return services == null ? Stream.empty() : Stream.of(services);
    }

    private static Stream<String> namesOf(ServiceReference<?> service) {
        return Stream.of((String[]) service.getProperty(Constants.OBJECTCLASS));
    }
}
