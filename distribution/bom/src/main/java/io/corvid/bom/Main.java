package io.corvid.bom;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.cyclonedx.exception.GeneratorException;

/** Writes {@code bom.cdx.json} and {@code THIRD-PARTY.txt}. */
public final class Main {
    private Main() {}

    /** Takes the project's folder and version, the installation, Maven's local repository, and where to write. */
    public static void main(String[] arguments) throws IOException, GeneratorException {
        String version = arguments[1];
        SortedMap<Shipped, SortedSet<Shipped.Place>> inventory =
                Inventory.of(Path.of(arguments[2]), libraries(Path.of(arguments[0]), version), Path.of(arguments[3]));
        Path output = Files.createDirectories(Path.of(arguments[4]));
        Files.writeString(
                output.resolve("THIRD-PARTY.txt"),
                inventory.keySet().stream()
                        .map(shipped -> credit(shipped.library()))
                        .distinct()
                        .collect(joining("", "The libraries in this archive, and their licences.\n\n", "")));
        Files.writeString(output.resolve("bom.cdx.json"), CycloneDx.json(version, inventory));
    }

    /** What each module depends on, by the name that its jar has or would have. */
    private static Map<String, List<Library>> libraries(Path project, String version) throws IOException {
        Map<String, List<Library>> libraries = new TreeMap<>();
        for (String parent : List.of("bundles", "features", "distribution")) {
            try (Stream<Path> folders = Files.walk(project.resolve(parent), 1)) {
                for (Path module : folders.toList()) {
                    Path list = module.resolve("target/libraries.tsv");
                    if (Files.exists(list)) {
                        libraries.put(
                                module.getFileName() + "-" + version + ".jar",
                                Files.readAllLines(list).stream()
                                        .map(Library::parse)
                                        .toList());
                    }
                }
            }
        }
        return libraries;
    }

    private static String credit(Library library) {
        String name = library.group() + ":" + library.artifact() + ":" + library.version();
        if (library.licences().isEmpty()) {
            throw new IllegalStateException(name + " names no licence, and so may not ship.");
        }
        return (name + " " + library.website()).strip()
                + library.licences().stream().map(Library.Licence::name).collect(joining("; ", "\n    ", "\n"));
    }
}
