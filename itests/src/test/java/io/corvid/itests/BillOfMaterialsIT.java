package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Unchecked;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The bill of materials lists all that the archive has of others' code, and nothing else. */
class BillOfMaterialsIT {
    private static final String OWN_JAR = "-" + Project.VERSION + ".jar";
    private static final Path REPOSITORY =
            Path.of(System.getProperty("localRepository", System.getProperty("user.home") + "/.m2/repository"));

    private final Path home = Archive.shared().home();
    private final String text = Unchecked.get(() -> Files.readString(home.resolve("bom.cdx.json")));
    private final JsonNode bom = Unchecked.get(() -> new ObjectMapper().readTree(text));

    @Test
    void itHasEachJarWithItsPlaceAndItsHash() throws Exception {
        Map<String, String> listed = new TreeMap<>();
        for (JsonNode component : bom.get("components")) {
            assertThat(places(component)).isNotEmpty();
            for (String place : places(component)) {
                if (!place.endsWith(OWN_JAR)) {
                    assertThat(place).contains(stem(component));
                    listed.put(place, component.at("/hashes/0/content").asText());
                }
            }
        }

        assertThat(listed).containsExactlyInAnyOrderEntriesOf(hashesOfOthersJars(home, ""));
        assertThat(listed.keySet()).anyMatch(place -> place.contains("!/lib/kafka_2.13-3."));
        assertThat(listed.keySet()).anyMatch(place -> place.contains("!/lib/kafka_2.13-4."));
    }

    @Test
    void itHasEachLibraryThatIsUnpackedIntoABundle() throws IOException {
        Set<String> sources = ownSources();
        for (Path jar : files(home, OWN_JAR)) {
            String place = home.relativize(jar).toString();
            Map<String, Long> foreign = checksums(jar);
            foreign.keySet()
                    .removeIf(name -> !name.matches(".*\\.class|web/lib/.*")
                            || name.startsWith("io/corvid/")
                            || sources.contains(name.replaceFirst("(\\$.*)?\\.class", ".java")));
            Set<Long> explained = new HashSet<>();
            for (JsonNode component : bom.get("components")) {
                if (places(component).contains(place)) {
                    Set<Long> original =
                            Set.copyOf(checksums(originalOf(component)).values());
                    assertThat(foreign.values())
                            .as("%s in %s", stem(component), place)
                            .anyMatch(original::contains);
                    explained.addAll(original);
                }
            }
            foreign.values().removeIf(explained::contains);
            assertThat(foreign.keySet()).as("Of no listed library, in " + place).isEmpty();
        }
    }

    @Test
    void itHasEachLicenceAndNothingOfTheBuild() {
        assertThat(bom.get("bomFormat").asText()).isEqualTo("CycloneDX");
        assertThat(bom.get("components"))
                .allMatch(component -> !component.path("licenses").isEmpty());
        assertThat(text)
                .doesNotContain("serialNumber", "timestamp", "repository_url", "file:")
                .doesNotContain(Project.ROOT.toString(), REPOSITORY.toString());
        assertThat(bom.findValues("externalReferences"))
                .allSatisfy(references ->
                        assertThat(references.findValuesAsText("type")).containsOnly("website"));
    }

    private static List<String> places(JsonNode component) {
        return component.at("/evidence/occurrences").findValuesAsText("location");
    }

    private static String stem(JsonNode component) {
        return component.get("name").asText() + "-" + component.get("version").asText();
    }

    private static Path originalOf(JsonNode component) {
        return REPOSITORY
                .resolve(component.get("group").asText().replace('.', '/'))
                .resolve(component.get("name").asText())
                .resolve(component.get("version").asText())
                .resolve(stem(component) + ".jar");
    }

    private static Map<String, String> hashesOfOthersJars(Path root, String prefix) throws Exception {
        Map<String, String> hashes = new TreeMap<>();
        for (Path jar : files(root, ".jar")) {
            String place = prefix + root.relativize(jar);
            if (place.endsWith(OWN_JAR)) {
                try (FileSystem own = FileSystems.newFileSystem(jar)) {
                    hashes.putAll(hashesOfOthersJars(own.getPath("/"), place + "!/"));
                }
            } else {
                byte[] hash = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(jar));
                hashes.put(place, HexFormat.of().formatHex(hash));
            }
        }
        return hashes;
    }

    /** A few of our classes are in Kafka's packages. */
    private static Set<String> ownSources() throws IOException {
        Path root = Project.ROOT.resolve("bundles/connect-runtime/src/main/java");
        return files(root, ".java").stream()
                .map(file -> root.relativize(file).toString())
                .collect(Collectors.toSet());
    }

    private static Map<String, Long> checksums(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .collect(Collectors.toMap(
                            ZipEntry::getName, ZipEntry::getCrc, (first, same) -> first, TreeMap::new));
        }
    }

    private static List<Path> files(Path root, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }
}
