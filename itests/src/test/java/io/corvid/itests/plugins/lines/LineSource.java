package io.corvid.itests.plugins.lines;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.ExactlyOnceSupport;
import org.apache.kafka.connect.source.SourceConnector;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;

/** Sends each line of {@code file} to {@code topic}. Like many connectors, it builds a URL with its password in it. */
public final class LineSource extends SourceConnector {
    private final Map<String, String> settings = new HashMap<>();

    @Override
    public void start(Map<String, String> given) {
        settings.putAll(given);
        if (given.containsKey("login")) {
            settings.put("url", "db://reader:" + given.get("login") + "@host");
        }
    }

    @Override
    public Class<? extends Task> taskClass() {
        return Reader.class;
    }

    @Override
    public List<Map<String, String>> taskConfigs(int most) {
        return List.of(settings);
    }

    @Override
    public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> given) {
        return ExactlyOnceSupport.SUPPORTED;
    }

    @Override
    public ConfigDef config() {
        return new ConfigDef().define("file", ConfigDef.Type.STRING, ConfigDef.Importance.HIGH, "What to read");
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public void stop() {}

    /** A line's {@code {url}} stands for that setting. */
    public static final class Reader extends SourceTask {
        private Map<String, String> settings;
        private int sent;

        @Override
        public void start(Map<String, String> given) {
            settings = given;
            Map<String, Object> offset = context.offsetStorageReader().offset(Map.of());
            sent = offset == null ? 0 : ((Number) offset.get("lines")).intValue();
        }

        @Override
        public List<SourceRecord> poll() throws InterruptedException {
            Thread.sleep(20);
            try {
                return Files.readAllLines(Path.of(settings.get("file"))).stream()
                        .skip(sent)
                        .map(line -> line.replace("{url}", settings.getOrDefault("url", "")))
                        .map(line -> new SourceRecord(
                                Map.of(), Map.of("lines", ++sent), settings.get("topic"), Schema.STRING_SCHEMA, line))
                        .toList();
            } catch (IOException e) {
                throw new UncheckedIOException("It failed with " + settings, e);
            }
        }

        @Override
        public String version() {
            return "1";
        }

        @Override
        public void stop() {}
    }
}
