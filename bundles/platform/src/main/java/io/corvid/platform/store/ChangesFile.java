package io.corvid.platform.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.api.command.CommandException;
import io.corvid.boot.IoErrors;
import io.corvid.platform.plan.Changes;
import io.corvid.platform.plan.Changes.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps {@link Changes} as JSON whose first field is the version of its format. */
public final class ChangesFile {
    private static final int FORMAT = 1;

    /** Format 1, kept apart from {@link Changes} so that a refactoring cannot change what is stored. */
    private record Stored(
            int format,
            Map<String, String> settings,
            Map<String, Boolean> features,
            Map<String, StoredJar> bundles,
            Set<String> authorizers) {}

    private record StoredJar(String file, @Nullable String replaced) {}

    private final Path file;

    public ChangesFile(Path file) {
        this.file = file;
    }

    public Changes read() throws CommandException {
        if (!Files.exists(file)) {
            return Changes.NONE;
        }
        try {
            ObjectMapper json = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);
            JsonNode tree = json.readTree(file.toFile());
            int format = tree.path("format").asInt();
            if (format > FORMAT) {
                throw new CommandException(file + " was written by a later release. Start the node with that one.");
            }
            if (format < FORMAT) {
                throw new IOException("it names no format");
            }
            Stored stored = json.treeToValue(tree, Stored.class);
            Map<String, Installed> bundles = new HashMap<>();
            stored.bundles().forEach((name, jar) -> bundles.put(name, new Installed(jar.file(), jar.replaced())));
            return new Changes(stored.settings(), stored.features(), bundles, stored.authorizers());
        } catch (IOException e) {
            // Jackson's messages quote the text, which may be a secret.
            String cause = e instanceof JacksonException ? "it is damaged" : IoErrors.describe(e);
            throw new CommandException(
                    "Cannot read " + file + ": " + cause
                            + ". Restore it, or move it away to forget what commands installed and set.",
                    e);
        }
    }

    /** After a crash the file holds either the old changes or these. Only its owner can read it. */
    public void write(Changes changes) throws IOException {
        Map<String, StoredJar> bundles = new TreeMap<>();
        changes.bundles().forEach((name, jar) -> bundles.put(name, new StoredJar(jar.file(), jar.replaced())));
        Stored stored = new Stored(FORMAT, changes.settings(), changes.features(), bundles, changes.authorizers());
        Path draft = Files.createTempFile(requireNonNull(file.getParent()), "state", ".tmp");
        try {
            Files.write(
                    draft, new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsBytes(stored));
            Durable.sync(draft);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            Durable.sync(requireNonNull(file.getParent()));
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
