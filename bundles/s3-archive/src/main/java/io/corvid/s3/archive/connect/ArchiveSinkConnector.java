package io.corvid.s3.archive.connect;

import static java.util.stream.Collectors.joining;

import io.corvid.s3.archive.format.BucketTrial;
import io.corvid.s3.archive.record.Definition;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.sink.SinkConnector;

/** Writes an archive of the topics that it is given. docs/archive.md has its settings. */
public final class ArchiveSinkConnector extends SinkConnector {
    private static final String FLUSH = "archive.flush.interval.ms";
    private static final String ISOLATION = "consumer.override.isolation.level";
    private static final String RESET = "consumer.override.auto.offset.reset";

    private Map<String, String> settings = Map.of();

    static Definition definition(ConnectorSettings settings) {
        String listed = Stream.of(settings.get("topics").split(",", -1))
                .map(String::strip)
                .map(Pattern::quote)
                .collect(joining("|"));
        return new Definition(
                settings.get("topics.regex").isEmpty() ? listed : settings.get("topics.regex"),
                settings.get(FLUSH).isEmpty() ? Definition.USUAL_FLUSH_MS : Long.parseLong(settings.get(FLUSH)));
    }

    static Map<String, String> faults(ConnectorSettings settings) {
        Map<String, String> faults = settings.faults();
        if (!settings.get(ISOLATION).equalsIgnoreCase("read_committed")) {
            faults.put(ISOLATION, "Set " + ISOLATION + " to read_committed, so that no aborted record is archived.");
        }
        if (!settings.get(RESET).matches("(?i)|earliest")) {
            faults.put(RESET, "Remove " + RESET + ": after a loss the archive must go on at the earliest record.");
        }
        return faults;
    }

    @Override
    public String version() {
        return ConnectorSettings.VERSION;
    }

    @Override
    public ConfigDef config() {
        return ConnectorSettings.common()
                .define(
                        FLUSH,
                        ConfigDef.Type.LONG,
                        Definition.USUAL_FLUSH_MS,
                        ConfigDef.Importance.MEDIUM,
                        "How long a record may wait for its object.");
    }

    @Override
    public Config validate(Map<String, String> given) {
        ConnectorSettings proposed = new ConnectorSettings(given);
        return proposed.validate(config(), faults(proposed), archive -> {
            Optional<String> readOnly = new BucketTrial(archive.bucket()).run();
            if (readOnly.isPresent()) {
                throw new IOException(readOnly.get().replaceFirst("\\.$", ""));
            }
            return definition(proposed);
        });
    }

    @Override
    public void start(Map<String, String> given) {
        settings = given;
    }

    @Override
    public Class<? extends Task> taskClass() {
        return ArchiveSinkTask.class;
    }

    @Override
    public List<Map<String, String>> taskConfigs(int most) {
        return Collections.nCopies(most, settings);
    }

    @Override
    public void stop() {
        // Only its tasks hold anything.
    }
}
