package io.corvid.itests.chaos;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.Threads;
import io.corvid.itests.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The changes that an operator makes to running nodes. */
final class Upkeep {
    /** With the cores, every bundle that these nodes run and that can be replaced. */
    static final List<String> PLUGINS = List.of(
            "authorizer-acl",
            "authorizer-restricted",
            "registry",
            "audit-http",
            "audit-log",
            "audit-topic",
            "http",
            "users",
            "remote",
            "cluster",
            "secrets",
            "metrics",
            "console");

    static final List<String> CORES = List.of("broker", "kafka-runtime", "netty");

    private final Testbed testbed;
    private final Map<String, Path> rebuilt = new ConcurrentHashMap<>();
    private final Set<List<?>> replaced = ConcurrentHashMap.newKeySet();
    private Archive later;
    private boolean updated;

    Upkeep(Testbed testbed) {
        this.testbed = testbed;
    }

    /** Unpacks the later build beforehand, so that this is not timed. */
    void prepare(Set<Fault.Kind> kinds) {
        if (!testbed.corvids().isEmpty() && kinds.contains(Fault.Kind.ROLLING_UPDATE)) {
            later = Archive.unpack();
            Unchecked.run(() -> Files.copy(
                    TestJars.edited(later.bundle("broker"), Map.of("Bundle-Version", "99")),
                    later.bundle("broker"),
                    StandardCopyOption.REPLACE_EXISTING));
        }
    }

    /** On all of these nodes at once. */
    Harm swapPlugins(List<? extends Host> hosts, List<String> bundles) {
        Threads.atOnce(hosts.stream().map(host -> () -> bundles.forEach(bundle -> swap(host, bundle))));
        return Harm.over("swapped " + bundles + " on " + hosts);
    }

    Harm swapCore(Host host, String bundle) {
        ((CorvidHost) host).awaitItsTurn();
        swap(host, bundle);
        return Harm.over("swapped " + bundle + " on " + host);
    }

    Harm swapJointly(Host host, String core, List<String> plugins) {
        ((CorvidHost) host).awaitItsTurn();
        Threads.atOnce(Stream.of(() -> swap(host, core), () -> swapPlugins(testbed.except(host), plugins)));
        return Harm.over("swapped %s on %s, and %s on the others".formatted(core, host, plugins));
    }

    /** By turns another build, and the shipped one again. */
    private void swap(Host host, String bundle) {
        Path shipped = Archive.shared().bundle(bundle);
        List<?> place = List.of(host.id, bundle);
        boolean back = replaced.remove(place) || !replaced.add(place);
        ((CorvidHost) host)
                .swap(
                        bundle,
                        back
                                ? shipped
                                : rebuilt.computeIfAbsent(
                                        bundle,
                                        unused -> TestJars.edited(
                                                shipped, Map.of("Bundle-Version", Project.VERSION + ".rebuilt"))));
    }

    /** To a later build, and the next time back; the active controller last. Stock Kafka only restarts. */
    Harm roll() {
        updated = !updated;
        Host active = testbed.activeController();
        for (Host host : Stream.concat(testbed.except(active).stream(), Stream.of(active))
                .toList()) {
            testbed.awaitWhole();
            host.stopInTurn();
            if (host instanceof CorvidHost corvid) {
                corvid.node.from(updated ? later : Archive.shared());
            }
            host.launch();
        }
        return Harm.over(updated ? "updated every node" : "rolled every node back");
    }
}
