package io.corvid.audit.journal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Where a node keeps its audit journal. */
public record AuditDirectory(Path root) {
    public static AuditDirectory under(Path dataDirectory) {
        return new AuditDirectory(dataDirectory.resolve("audit"));
    }

    /** The segments. */
    public Path journal() {
        return root.resolve("journal");
    }

    /** The changes that have begun and not ended. */
    Path intents() {
        return root.resolve("intents");
    }

    /** The last event that is known to have been written. */
    Path head() {
        return root.resolve("head.json");
    }

    Path cursors() {
        return root.resolve("cursors");
    }

    /** Copies of the lines that could not be delivered. */
    Path damaged() {
        return root.resolve("damaged");
    }

    /** Only the node's user may look in. */
    public void create() throws IOException {
        Files.createDirectories(
                root, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Files.createDirectories(journal());
        Files.createDirectories(cursors());
    }
}
