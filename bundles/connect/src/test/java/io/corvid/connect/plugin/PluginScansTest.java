package io.corvid.connect.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginScansTest {
    @Test
    void onlyAChangeOfThePluginsCallsForAnotherScan(@TempDir Path root) throws IOException {
        Path jars = Files.createDirectories(root.resolve("jdbc/lib"));
        Map<String, String> worker = Map.of("plugin.path", root.resolve("absent") + ", " + root);
        List<String> first = PluginScans.fingerprint(worker);
        assertThat(PluginScans.fingerprint(worker)).isEqualTo(first);

        Files.createFile(jars.resolve("driver.jar"));
        assertThat(PluginScans.fingerprint(worker)).isNotEqualTo(first);
    }
}
