package io.corvid.platform;

import io.corvid.api.command.CommandException;
import io.corvid.api.node.Node;
import io.corvid.api.node.Node.FirstStart;
import io.corvid.boot.Launch;
import io.corvid.credentials.config.PropertiesFile;
import io.corvid.platform.config.Profiles;
import io.corvid.platform.config.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The settings that the process was started with. A mistake in the file ends the process here. */
@Component(service = {Node.class, StartSettings.class})
public final class StartSettings implements Node {
    private static final Path KAFKA_DEFAULT_STORAGE = Path.of("/tmp/kafka-logs/meta.properties");

    private final Launch launch;
    private final Settings settings;

    @Activate
    public StartSettings(@Reference Launch launch) throws CommandException {
        this.launch = launch;
        try {
            settings = withFile(PropertiesFile.read(launch.configFile()));
        } catch (CommandException e) {
            launch.abort().accept(e.getMessage());
            throw e;
        }
    }

    /** What the process would have been started with, had its file held these values. */
    public Settings withFile(Map<String, String> values) throws CommandException {
        Settings file = Settings.NONE.overriddenBy(values);
        Settings given =
                storageDefault(file, launch).overriddenBy(file.values()).overriddenBy(launch.settings());
        // An option that adds one profile must not take the file's security away.
        return Profiles.apply(
                given.withProfilesOf(file),
                new Profiles.Machine(
                        launch.data().root().resolve("trial"), jaasFile().isPresent()));
    }

    /**
     * Records belong under {@code --data}, not in /tmp, unless stock Kafka has already put them there for this file.
     * {@code log.dir} yields to {@code log.dirs}, so the user's choice wins under either name.
     */
    private static Settings storageDefault(Settings file, Launch launch) {
        boolean movesFromStock = file.kafka().equals(file.values()) && Files.exists(KAFKA_DEFAULT_STORAGE);
        return movesFromStock
                ? Settings.NONE
                : Settings.NONE.overriddenBy(
                        Map.of("log.dir", launch.data().kafka().toString()));
    }

    static Optional<String> jaasFile() {
        return Optional.ofNullable(System.getProperty("java.security.auth.login.config"));
    }

    Settings settings() {
        return settings;
    }

    @Override
    public Path installation() {
        return launch.installation().home();
    }

    @Override
    public Path configFile() {
        return launch.configFile();
    }

    @Override
    public Path dataDirectory() {
        return launch.data().root();
    }

    @Override
    public Map<String, String> kafkaSettings() {
        return settings.kafka();
    }

    @Override
    public FirstStart firstStart() {
        if (launch.bootstrap()) {
            return FirstStart.BOOTSTRAP;
        }
        return launch.join() ? FirstStart.JOIN : FirstStart.UNSTATED;
    }
}
