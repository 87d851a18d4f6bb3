package io.corvid.connect.runtime.internal;

import io.corvid.connect.runtime.ClassPath;
import io.corvid.connect.runtime.ConnectRuntime;
import io.corvid.kafka.FallbackLoader;
import io.corvid.kafka.KafkaRuntime;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Loads {@code libs/} once more, since a jar there may use Connect's classes, which Kafka's own loader lacks. */
@Component(immediate = true)
public final class RuntimeComponent implements ConnectRuntime {
    private static final ClassLoader CONNECT = RuntimeComponent.class.getClassLoader();
    private static final ClassLoader KAFKA = KafkaRuntime.class.getClassLoader();

    private final URLClassLoader libs;

    @Activate
    public RuntimeComponent(@Reference KafkaRuntime kafka) {
        // Both have a copy of Jackson, and plugins must get the one in JsonConverter's signatures.
        ClassLoader runtimes = new FallbackLoader(CONNECT, KAFKA);
        libs = new URLClassLoader(
                "connect-libs",
                kafka.libraries().toArray(URL[]::new),
                new FallbackLoader(ClassLoader.getPlatformClassLoader(), runtimes));
    }

    @Deactivate
    void stop() throws IOException {
        libs.close();
    }

    @Override
    public ClassPath classPath(Class<?> caller) {
        return new ClassPath(List.of(CONNECT, KAFKA), libs, caller.getClassLoader());
    }
}
