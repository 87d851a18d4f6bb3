package io.corvid.itests.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An unpacked copy of the archive that the build made. */
public record Archive(Path home) {
    public static final Path FILE = Project.ROOT.resolve("distribution/target/corvid-" + Project.VERSION + ".tar.gz");

    private static Archive shared;

    /** For tests that change nothing in it. */
    public static synchronized Archive shared() {
        if (shared == null) {
            shared = unpack();
        }
        return shared;
    }

    public static Archive unpack() {
        return unpackIn(Project.scratch("install"));
    }

    public static Archive unpackIn(Path directory) {
        Unchecked.run(() -> Files.createDirectories(directory));
        Program.run("tar", "-xzf", FILE, "-C", directory).assertSucceeded();
        return new Archive(directory.resolve("corvid-" + Project.VERSION));
    }

    /** An archive of this installation as it is now. */
    public Path pack() {
        Path file = home.resolveSibling("corvid-later.tar.gz");
        Program.run("tar", "-cf", file, "--use-compress-program=gzip -1", "-C", home.getParent(), home.getFileName())
                .assertSucceeded();
        return file;
    }

    public Path corvid() {
        return home.resolve("bin/corvid");
    }

    public Path bundle(String artifact) {
        return home.resolve("bundles/" + artifact + "-" + Project.VERSION + ".jar");
    }

    /** Those of one folder, by name. */
    public List<Path> jars(String folder) {
        return Stream.of(home.resolve(folder).toFile().list())
                .filter(name -> name.endsWith(".jar"))
                .sorted()
                .map(home.resolve(folder)::resolve)
                .toList();
    }

    /** Runs {@code bin/kafka-NAME.sh}. */
    public Result tool(String name, Object... arguments) {
        return Program.run(home.resolve("bin/kafka-" + name + ".sh"), List.of(arguments));
    }

    /** The shell blocks of a page of the manual, in order. */
    public List<String> shellBlocks(String page) {
        return blocks(page, "sh");
    }

    public List<String> blocks(String page, String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Unchecked.get(() -> Files.readString(home().resolve("docs/" + page + ".md"))))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
