package io.corvid.itests.reference;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Unchecked;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The pages of the manual that are generated from the built archive. {@code itests/references} runs this. */
final class References {
    static final String COMMAND = "itests/references";

    private References() {}

    public static void main(String[] arguments) throws Exception {
        for (Map.Entry<Path, String> page : of(Archive.shared()).entrySet()) {
            Files.writeString(page.getKey(), page.getValue());
        }
    }

    /** What each page should hold. */
    static Map<Path, String> of(Archive archive) throws Exception {
        Path docs = Project.ROOT.resolve("docs");
        return Map.of(
                docs.resolve("settings.md"), SettingsPage.of(archive),
                docs.resolve("commands.md"), CommandsPage.of(archive),
                docs.resolve("audit-events.md"), EventsPage.of(archive));
    }

    /** The tests' own copies of picocli and of Kafka come first, so that both sides mean the same classes. */
    static URLClassLoader classesOf(List<Path> jars) {
        return new URLClassLoader(
                jars.stream().map(jar -> Unchecked.get(jar.toUri()::toURL)).toArray(URL[]::new));
    }
}
