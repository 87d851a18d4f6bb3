package io.corvid.itests.architecture;

import static java.util.stream.Collectors.toSet;

import aQute.bnd.header.Attrs;
import aQute.bnd.header.Parameters;
import aQute.bnd.osgi.Domain;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The folders of {@code bundles/}, and what their poms and their built jars say of each other. */
final class Modules {
    private static final Path BUNDLES = Project.ROOT.resolve("bundles");
    private static final Pattern DEPENDENCY =
            Pattern.compile("<dependency>\\s*<groupId>io\\.corvid</groupId>\\s*<artifactId>([^<]+)");

    static final List<String> ALL = Stream.of(BUNDLES.toFile().list())
            .filter(name -> Files.exists(BUNDLES.resolve(name).resolve("pom.xml")))
            .sorted()
            .toList();

    private Modules() {}

    /** What the framework may wire. A library's own manifest does not count, since it is never installed. */
    static Set<Edge> imports() {
        Map<String, Parameters> exports = ofEach(name -> manifest(name).getExportPackage());
        return edges(name -> {
            if (!Files.exists(Project.ROOT
                    .resolve("features/target/bundles")
                    .resolve(jar(name).getFileName()))) {
                return Stream.empty();
            }
            Parameters imports = manifest(name).getImportPackage();
            return ALL.stream()
                    .filter(other -> imports.entrySet().stream()
                            .anyMatch(wanted -> satisfies(exports.get(other).get(wanted.getKey()), wanted.getValue())));
        });
    }

    /** An export with a mandatory attribute is only for those who ask for it. */
    private static boolean satisfies(Attrs export, Attrs wanted) {
        return export != null && (!export.containsKey("mandatory:") || wanted.containsKey(export.get("mandatory:")));
    }

    static Set<Edge> inPoms() {
        return edges(name -> DEPENDENCY
                .matcher(Unchecked.get(() -> Files.readString(BUNDLES.resolve(name + "/pom.xml"))))
                .results()
                .map(dependency -> dependency.group(1)));
    }

    /** Where a jar has classes whose source is another module's. */
    static Set<Edge> copies() {
        Map<String, Set<String>> sources = ofEach(Modules::sources);
        return edges(name -> {
            Set<String> foreign = new HashSet<>(classes(name));
            foreign.removeAll(sources.get(name));
            return ALL.stream().filter(other -> !Collections.disjoint(foreign, sources.get(other)));
        });
    }

    private static Set<Edge> edges(Function<String, Stream<String>> needs) {
        return ALL.stream()
                .flatMap(
                        from -> needs.apply(from).filter(to -> !to.equals(from)).map(to -> new Edge(from, to)))
                .collect(toSet());
    }

    private static <T> Map<String, T> ofEach(Function<String, T> reading) {
        return ALL.stream().collect(Collectors.toMap(name -> name, reading));
    }

    private static Path jar(String name) {
        return BUNDLES.resolve(name + "/target/" + name + "-" + Project.VERSION + ".jar");
    }

    private static Domain manifest(String name) {
        return Unchecked.get(() -> Domain.domain(jar(name).toFile()));
    }

    private static List<String> classes(String name) {
        return Unchecked.get(() -> {
            try (ZipFile jar = new ZipFile(jar(name).toFile())) {
                return jar.stream().map(ZipEntry::getName).toList();
            }
        });
    }

    /** As the entries that they become. Both cores have packages of the same names, so a package tells no owner. */
    private static Set<String> sources(String name) {
        return Unchecked.get(() -> {
            try (Stream<Path> files = Files.walk(BUNDLES.resolve(name))) {
                return files.map(Path::toString)
                        .filter(file -> file.matches(".*/src/(main|shared)/java/.*(?<!package-info)\\.java"))
                        .map(file -> file.replaceFirst(".*/src/\\w+/java/(.*)\\.java", "$1.class"))
                        .collect(toSet());
            }
        });
    }
}
