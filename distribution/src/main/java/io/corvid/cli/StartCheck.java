package io.corvid.cli;

import io.corvid.boot.DataDirectory;
import io.corvid.boot.IoErrors;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Lets a node go through its start as far as resolving, on a copy of its state, and so beside its running self. */
final class StartCheck {
    private StartCheck() {}

    /** The node is started by {@code run}, on the directory and the file that it is given. */
    static void run(DataDirectory real, Path configFile, BiConsumer<DataDirectory, Path> run) {
        try {
            DataDirectory copy = new DataDirectory(Files.createTempDirectory("corvid-check"));
            try {
                copyState(real, copy);
                run.accept(
                        copy,
                        Input.isStandard(configFile)
                                ? Files.write(copy.root().resolve("input.properties"), Input.read(configFile))
                                : configFile.toAbsolutePath());
            } finally {
                delete(copy.root());
            }
        } catch (IOException e) {
            throw new Failure("The check cannot be made: " + IoErrors.describe(e) + ".", e);
        }
        System.out.println("Corvid's settings are valid, and every feature and plugin resolves.");
    }

    private static void copyState(DataDirectory real, DataDirectory copy) throws IOException {
        if (!Files.notExists(real.stateFile())) {
            Files.copy(real.stateFile(), copy.stateFile());
        }
        if (!Files.notExists(real.bundles())) {
            Files.createDirectory(copy.bundles());
            try (DirectoryStream<Path> jars = Files.newDirectoryStream(real.bundles())) {
                for (Path jar : jars) {
                    Files.copy(jar, copy.bundles().resolve(jar.getFileName()));
                }
            }
        }
    }

    private static void delete(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
