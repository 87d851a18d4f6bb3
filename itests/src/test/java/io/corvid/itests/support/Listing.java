package io.corvid.itests.support;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Describes a tree so that any change to it shows. */
public final class Listing {
    private Listing() {}

    public static String of(Path root) {
        try (Stream<Path> files = Unchecked.get(() -> Files.walk(root))) {
            return files.sorted()
                    .map(file -> file + " " + file.toFile().length() + " "
                            + Unchecked.get(() -> Files.getLastModifiedTime(file)))
                    .collect(joining("\n"));
        }
    }
}
