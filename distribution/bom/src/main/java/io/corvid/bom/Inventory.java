package io.corvid.bom;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Finds the libraries among an installation's files, by their content. Maven's graph cannot tell: it has one version of
 * each library where the bundles embed several, and many that no bundle embeds.
 */
final class Inventory {
    private record Content(long size, long checksum) {}

    private final Map<String, List<Library>> librariesByOwnJar;
    private final Path repository;
    private final Map<Path, Set<Content>> codeByJar = new HashMap<>();
    private final SortedMap<Shipped, SortedSet<Shipped.Place>> found = new TreeMap<>(comparing(Shipped::purl));

    private Inventory(Map<String, List<Library>> librariesByOwnJar, Path repository) {
        this.librariesByOwnJar = librariesByOwnJar;
        this.repository = repository;
    }

    /** Fails on a jar that is neither the project's own nor, byte for byte, one of the libraries. */
    static SortedMap<Shipped, SortedSet<Shipped.Place>> of(
            Path installation, Map<String, List<Library>> librariesByOwnJar, Path repository) throws IOException {
        Inventory inventory = new Inventory(librariesByOwnJar, repository);
        inventory.addJars(installation, "");
        return inventory.found;
    }

    private void addJars(Path root, String prefix) throws IOException {
        for (Path jar : files(root, name -> name.endsWith(".jar"))) {
            String path = prefix + root.relativize(jar);
            List<Library> used =
                    librariesByOwnJar.get(jar.getFileName().toString().replaceFirst("^corvid-", ""));
            if (used == null) {
                add(original(jar, path), new Shipped.Place(path, true));
            } else {
                try (FileSystem own = FileSystems.newFileSystem(jar)) {
                    addJars(own.getPath("/"), path + "!/");
                    addUnpacked(own.getPath("/"), path, used);
                }
            }
        }
    }

    private Shipped original(Path jar, String path) throws IOException {
        String name = jar.getFileName().toString();
        for (List<Library> libraries : librariesByOwnJar.values()) {
            for (Library library : libraries) {
                Path candidate = library.folderIn(repository).resolve(name);
                if (name.startsWith(library.stem()) && Files.exists(candidate) && Files.mismatch(candidate, jar) < 0) {
                    return new Shipped(library, candidate);
                }
            }
        }
        throw new IOException(path + " is no module's dependency. If it is left from an earlier build, run mvn clean.");
    }

    private void addUnpacked(Path root, String path, List<Library> used) throws IOException {
        Set<Content> own = new HashSet<>();
        for (Path file : files(root, Inventory::isCode)) {
            own.add(new Content(Files.size(file), (Long) Files.getAttribute(file, "zip:crc")));
        }
        for (Library library : used) {
            Path jar = library.folderIn(repository).resolve(library.stem() + ".jar");
            if (Files.exists(jar) && !Collections.disjoint(codeIn(jar), own)) {
                add(new Shipped(library, jar), new Shipped.Place(path, false));
            }
        }
    }

    private Set<Content> codeIn(Path jar) throws IOException {
        Set<Content> code = codeByJar.get(jar);
        if (code == null) {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                code = zip.stream()
                        .filter(entry -> isCode(entry.getName()))
                        .map(entry -> new Content(entry.getSize(), entry.getCrc()))
                        .collect(toSet());
            }
            codeByJar.put(jar, code);
        }
        return code;
    }

    private void add(Shipped shipped, Shipped.Place place) {
        found.computeIfAbsent(shipped, unused -> new TreeSet<>(comparing(Shipped.Place::path)))
                .add(place);
    }

    private static List<Path> files(Path root, Predicate<String> wanted) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> wanted.test(file.toString())).toList();
        }
    }

    /** Licences and manifests are alike in unrelated jars, and so prove nothing. */
    private static boolean isCode(String name) {
        return name.endsWith(".class") || name.endsWith(".js") || name.endsWith(".svg");
    }
}
