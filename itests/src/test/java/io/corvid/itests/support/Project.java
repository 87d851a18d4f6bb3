package io.corvid.itests.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Where the build has left things. */
public final class Project {
    public static final Path ROOT = Path.of(System.getProperty("corvid.root"));
    public static final String VERSION = System.getProperty("corvid.version");
    /** Whether {@code --all} was left out. */
    public static final boolean IS_SHORT_RUN = "slow".equals(System.getProperty("itests.excluded"));

    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private Project() {}

    /** A new directory. It stays until the next build, so that the logs of a failed test can be read. */
    public static Path scratch(String name) {
        return Unchecked.get(() ->
                Files.createTempDirectory(Files.createDirectories(ROOT.resolve("itests/target/work")), name + "-"));
    }

    /**
     * One that every user can reach, which the project's own folder need not be. It and its nodes end with this JVM.
     */
    public static Path scratchForAll(String name) {
        Path directory = Unchecked.get(() -> Files.createTempDirectory(
                "corvid-" + name + "-",
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-xr-x"))));
        if (!Boolean.getBoolean("itests.keep")) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                Program.killNodesUnder(directory);
                Unchecked.run(() -> new ProcessBuilder("rm", "-rf", directory.toString())
                        .start()
                        .waitFor());
            }));
        }
        return directory;
    }
}
