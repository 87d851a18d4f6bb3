package io.corvid.cli;

import io.corvid.boot.BundleJar;
import io.corvid.boot.IoErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Writes a new plugin's project from the templates in the installation. */
@Command(name = "plugin", description = "Start writing a plugin.")
final class KitCommand {
    private static final List<String> KINDS = List.of("authorizer", "audit-provider", "record-policy");

    @Command(name = "new", description = "Write a Maven project for a plugin. Needs no running node.")
    void create(
            @Parameters(paramLabel = "KIND", description = "authorizer, audit-provider or record-policy.") String kind,
            @Parameters(paramLabel = "DIR", description = "A new or empty directory. Its name becomes the plugin's.")
                    Path directory) {
        String template = kind.strip().toLowerCase(Locale.ROOT);
        if (!KINDS.contains(template)) {
            throw new Failure(
                    "There is no kind of plugin \"" + kind + "\". There is: " + String.join(", ", KINDS) + ".");
        }
        Path root = directory.toAbsolutePath().normalize();
        String[] present = root.toFile().list();
        if (present == null ? Files.exists(root) : present.length > 0) {
            throw new Failure(root + " is not empty. Name a new directory.");
        }
        String name = nameOf(String.valueOf(root.getFileName()), template);
        try {
            write(template, name, root);
        } catch (IOException e) {
            throw new Failure("Cannot write the project: " + IoErrors.describe(e) + ".", e);
        }
        System.out.println("Wrote the plugin " + name + " to " + root
                + ". Run 'mvn package' there, and then: corvid bundle install target/" + name + ".jar");
    }

    /** It must serve in a bundle's name and in a setting's key. A folder named in another script gives its kind's. */
    static String nameOf(String folder, String kind) {
        String name =
                folder.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        return name.isEmpty() ? kind : name;
    }

    private static void write(String kind, String name, Path root) throws IOException {
        BundleJar api = Optional.ofNullable(Target.INSTALLATION.bundles().get("io.corvid.api"))
                .orElseThrow(() -> new NoSuchFileException("the bundle io.corvid.api"));
        for (String part : List.of("common", kind)) {
            Path templates = Target.INSTALLATION.home().resolve("templates").resolve(part);
            try (Stream<Path> files = Files.walk(templates)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    Path target = root.resolve(templates.relativize(file).toString());
                    Files.createDirectories(target.getParent());
                    Files.writeString(target, Files.readString(file).replace("my-plugin", name));
                }
            }
        }
        Files.write(
                Files.createDirectories(root.resolve("lib")).resolve("corvid-api.jar"), Files.readAllBytes(api.file()));
    }
}
