package io.corvid.platform.store;

import static java.util.Comparator.comparing;

import io.corvid.boot.BundleJar;
import io.corvid.boot.Installation;
import io.corvid.boot.IoErrors;
import io.corvid.platform.config.Settings;
import io.corvid.platform.plan.Candidate;
import io.corvid.platform.plan.Candidate.Origin;
import io.corvid.platform.plan.Catalog;
import io.corvid.platform.plan.Changes;
import io.corvid.platform.plan.Changes.Installed;
import io.corvid.platform.plan.Intent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.osgi.framework.Version;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes stock at start of the built-in jars, those in {@code plugins/} and those that commands installed. */
public final class Inventory {
    private static final Logger LOG = LoggerFactory.getLogger(Inventory.class);

    private final Installation installation;
    private final JarStore pluginCopies;
    private final JarStore installed;
    private final Map<String, String> skipped = new TreeMap<>();

    public Inventory(Installation installation, JarStore pluginCopies, JarStore installed) {
        this.installation = installation;
        this.pluginCopies = pluginCopies;
        this.installed = installed;
    }

    /** The jars that cannot be used, with the reasons. They do not stop the node. */
    public Map<String, String> skipped() {
        return Map.copyOf(skipped);
    }

    public Intent take(Settings settings, Changes stored) throws IOException {
        Map<String, Candidate> builtIn = new HashMap<>();
        for (BundleJar jar : installation.bundles().values()) {
            builtIn.put(jar.name(), JarContents.of(jar, Origin.BUILT_IN));
        }
        Catalog catalog = new Catalog(installation.features(), builtIn, plugins(), Map.of());
        Changes changes = stored;
        for (Map.Entry<String, Installed> record : stored.bundles().entrySet()) {
            String name = record.getKey();
            try {
                Candidate candidate = installed.read(record.getValue().file());
                Optional<Version> superseding = catalog.shipped(name)
                        .map(shipped -> shipped.jar().version())
                        .filter(shipped -> record.getValue()
                                .isSupersededBy(shipped, candidate.jar().version()));
                if (superseding.isPresent()) {
                    LOG.info("{} {} supersedes the one installed at run time", name, superseding.get());
                    changes = changes.withBundle(name, null);
                } else {
                    catalog = catalog.with(candidate);
                }
            } catch (IOException e) {
                skipped.put(name, "its stored jar is unusable: " + IoErrors.describe(e) + ". Install it again");
            }
        }
        return new Intent(catalog, settings, changes).rememberingAuthorizers(Set.of());
    }

    private Map<String, Candidate> plugins() throws IOException {
        Map<String, Candidate> plugins = new HashMap<>();
        for (Path file : installation.pluginFiles()) {
            try {
                Candidate candidate = pluginCopies.admit(file);
                plugins.merge(candidate.name(), candidate, BinaryOperator.maxBy(comparing(Inventory::version)));
            } catch (IOException e) {
                skipped.put("plugins/" + file.getFileName(), IoErrors.describe(e));
            }
        }
        return plugins;
    }

    private static Version version(Candidate candidate) {
        return candidate.jar().version();
    }
}
