package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.osgi.Builder;
import aQute.bnd.osgi.Jar;
import io.corvid.api.command.Command;
import io.corvid.kafka.KafkaRuntime;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;

/** Builds the jars that tests install. */
public final class TestJars {
    private static final Path CLASSES = location(TestJars.class);

    private TestJars() {}

    /** A bundle of the component's package, built by bnd as a plugin's author would. */
    public static Path bundle(Class<?> component, String name, String version, Map<String, String> headers) {
        Path file = Project.scratch("jar").resolve(name + ".jar");
        try (Builder bnd = new Builder()) {
            for (Path entry : List.of(CLASSES, location(Command.class), location(KafkaRuntime.class))) {
                bnd.addClasspath(entry.toFile());
            }
            bnd.setProperty("Bundle-SymbolicName", name);
            bnd.setProperty("Bundle-Version", version);
            bnd.setProperty("-privatepackage", component.getPackageName());
            headers.forEach(bnd::setProperty);
            Jar jar = bnd.build();
            assertThat(bnd.getErrors()).isEmpty();
            jar.write(file.toFile());
            return file;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    /** A copy of a jar with these manifest headers changed. */
    public static Path edited(Path original, Map<String, String> headers) {
        Path file = Project.scratch("jar").resolve(original.getFileName());
        Unchecked.run(() -> {
            try (Jar jar = new Jar(original.toFile())) {
                headers.forEach(jar.getManifest().getMainAttributes()::putValue);
                jar.write(file.toFile());
            }
        });
        return file;
    }

    /** Writes the class's package as a jar that knows nothing of OSGi. */
    public static Path plain(Class<?> member, Path file) {
        String folder = member.getPackageName().replace('.', '/');
        int status = ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", file.toString(), "-C", CLASSES.toString(), folder);
        assertThat(status).isZero();
        return file;
    }

    public static Path location(Class<?> type) {
        return Unchecked.get(() ->
                Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()));
    }
}
