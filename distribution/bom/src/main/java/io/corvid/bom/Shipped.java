package io.corvid.bom;

import java.nio.file.Path;

/**
 * One of a library's jars, of which the archive has something.
 *
 * @param jar the original, in Maven's local repository
 */
record Shipped(Library library, Path jar) {
    /** Where it is in the archive: a file of its own, or unpacked into the bundle at that path. */
    record Place(String path, boolean whole) {}

    /** Its package URL. What the jar's name has after the version is a classifier. */
    String purl() {
        String rest = jar.getFileName().toString().substring(library.stem().length());
        return "pkg:maven/" + library.group() + "/" + library.artifact() + "@" + library.version()
                + rest.replaceFirst("\\.jar$", "").replaceFirst("^-", "?classifier=");
    }
}
