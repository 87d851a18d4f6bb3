package io.corvid.kafka.internal;

import io.corvid.api.node.Node;
import io.corvid.kafka.FallbackLoader;
import io.corvid.kafka.KafkaRuntime;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.management.JMException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Gives Kafka the view that it has in a stock installation: the JDK, its own jars and those in {@code libs/}. */
@Component(immediate = true)
public final class RuntimeComponent implements KafkaRuntime {
    private static final ClassLoader KAFKA = RuntimeComponent.class.getClassLoader();

    private final URLClassLoader libs;
    private final JvmState jvmState;

    @Activate
    public RuntimeComponent(@Reference Node node) throws IOException {
        libs = new URLClassLoader(
                "libs",
                jars(node.installation().resolve("libs")),
                new FallbackLoader(ClassLoader.getPlatformClassLoader(), KAFKA));
        jvmState = FallbackLoader.under(libs, JvmState::claim);
    }

    @Deactivate
    void stop() throws IOException, JMException {
        try (libs) {
            jvmState.release(Set.of(KAFKA, libs));
        }
    }

    @Override
    public ClassLoader contextLoader(Class<?> caller) {
        return new FallbackLoader(libs, caller.getClassLoader());
    }

    @Override
    public List<URL> libraries() {
        return List.of(libs.getURLs());
    }

    private static URL[] jars(Path directory) throws IOException {
        Set<Path> files = new TreeSet<>();
        if (Files.isDirectory(directory)) {
            try (DirectoryStream<Path> found = Files.newDirectoryStream(directory, "*.{jar,JAR}")) {
                found.forEach(files::add);
            }
        }
        List<URL> urls = new ArrayList<>();
        for (Path file : files) {
            urls.add(file.toUri().toURL());
        }
        return urls.toArray(URL[]::new);
    }
}
