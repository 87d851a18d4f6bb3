package io.corvid.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import io.corvid.api.command.CommandException;
import io.corvid.boot.IoErrors;
import io.corvid.boot.Launch;
import io.corvid.platform.config.ClearSecrets;
import io.corvid.platform.config.Settings;
import io.corvid.platform.plan.Candidate;
import io.corvid.platform.plan.Candidate.Origin;
import io.corvid.platform.plan.Changes;
import io.corvid.platform.plan.Changes.Installed;
import io.corvid.platform.plan.Intent;
import io.corvid.platform.store.ChangesFile;
import io.corvid.platform.store.Inventory;
import io.corvid.platform.store.JarStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads the node's intent at start, and keeps the part of it that commands change. */
@Component(service = IntentStore.class)
public final class IntentStore {
    private static final Logger LOG = LoggerFactory.getLogger(IntentStore.class);

    private final ChangesFile changesFile;
    private final JarStore installed;
    private final Map<String, String> skipped;
    private volatile Intent current;

    @Activate
    public IntentStore(@Reference Launch launch, @Reference StartSettings start) throws CommandException, IOException {
        changesFile = new ChangesFile(launch.data().stateFile());
        installed = new JarStore(launch.data().bundles(), Origin.INSTALLED);
        JarStore pluginCopies = new JarStore(launch.data().cache().resolve("plugins"), Origin.PLUGINS);
        Inventory inventory = new Inventory(launch.installation(), pluginCopies, installed);
        try {
            Changes stored = changesFile.read();
            current = inventory.take(start.settings(), stored);
            current.checkKeys();
            checkForClearSecrets(current.settings());
            if (!current.changes().equals(stored)) {
                changesFile.write(current.changes());
            }
        } catch (CommandException e) {
            launch.abort().accept(e.getMessage());
            throw e;
        } catch (IOException e) {
            launch.abort().accept("Cannot take stock of the node's bundles: " + IoErrors.describe(e) + ".");
            throw e;
        }
        skipped = inventory.skipped();
    }

    private static void checkForClearSecrets(Settings settings) throws CommandException, IOException {
        List<String> clear = new ArrayList<>(ClearSecrets.in(settings.values()));
        Path jaas =
                StartSettings.jaasFile().map(Path::of).filter(Files::isReadable).orElse(null);
        if (jaas != null && ClearSecrets.areInJaas(Files.readString(jaas, ISO_8859_1))) {
            clear.add("the JAAS file " + jaas);
        }
        ClearSecrets.report(settings, clear);
    }

    public Intent current() {
        return current;
    }

    /** The jars that could not be read at start and have not been installed or uninstalled since, with the reasons. */
    Map<String, String> skipped() {
        Intent intent = current;
        Map<String, String> still = new TreeMap<>(skipped);
        still.keySet().removeAll(intent.catalog().installed().keySet());
        still.keySet()
                .removeIf(name ->
                        !name.contains("/") && !intent.changes().bundles().containsKey(name));
        return still;
    }

    /** Makes a checked copy of a jar, which lasts only if an intent that has it is committed. */
    Candidate admit(Path jar) throws CommandException {
        try {
            return installed.admit(jar);
        } catch (IOException e) {
            throw new CommandException("Cannot install " + jar + ": " + IoErrors.describe(e) + ".", e);
        }
    }

    void commit(Intent next) throws IOException {
        if (!next.changes().equals(current.changes())) {
            changesFile.write(next.changes());
        }
        current = next;
    }

    void deleteUnusedJars() {
        try {
            installed.retain(current.changes().bundles().values().stream()
                    .map(Installed::file)
                    .collect(toSet()));
        } catch (IOException e) {
            LOG.warn("Cannot delete an unused jar: {}", IoErrors.describe(e));
        }
    }
}
