package io.corvid.s3.archive.connect;

import io.corvid.s3.archive.restore.Request;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.source.ExactlyOnceSupport;
import org.apache.kafka.connect.source.SourceConnector;

/** Restores an archive to its worker's cluster, with one task. docs/archive.md has its settings. */
public final class RestoreSourceConnector extends SourceConnector {
    static final String FOLLOW = "restore.follow.ms";
    static final String JOURNAL = "restore.journal.topic";

    private static final String PREFIX = "restore.";
    private static final String SET = PREFIX + "set.";
    private static final String EXACTLY_ONCE = "exactly.once.support";
    private static final String BOUNDARY = "transaction.boundary";

    private Map<String, String> settings = Map.of();

    /** The command's {@code --no-groups} is {@code restore.no.groups} here. */
    static Request request(ConnectorSettings settings) {
        return Request.of(option -> {
            String value = settings.get(PREFIX + option.replace('-', '.'));
            return switch (option) {
                case "set" ->
                    settings.values().keySet().stream()
                            .filter(key -> key.startsWith(SET))
                            .map(key -> key.substring(SET.length()) + "=" + settings.get(key))
                            .toList();
                case "rename", "topic-id" ->
                    Stream.of(value.split(",", -1))
                            .filter(each -> !each.isBlank())
                            .toList();
                default -> List.of(value);
            };
        });
    }

    /** A worker refuses a connector that requires exactly-once, unless it has that switched on. */
    static Map<String, String> faults(ConnectorSettings settings) {
        Map<String, String> faults = settings.faults();
        if (!settings.get(EXACTLY_ONCE).equalsIgnoreCase("required")) {
            faults.put(
                    EXACTLY_ONCE,
                    "Set " + EXACTLY_ONCE + " to required, and exactly.once.source.support=enabled "
                            + "on the workers, so that each record is written once.");
        }
        if (!settings.get(BOUNDARY).matches("(?i)|poll")) {
            faults.put(BOUNDARY, "Remove " + BOUNDARY + ": each object is one transaction.");
        }
        return faults;
    }

    @Override
    public String version() {
        return ConnectorSettings.VERSION;
    }

    @Override
    public ConfigDef config() {
        ConfigDef keys = ConnectorSettings.common()
                .define(
                        FOLLOW,
                        ConfigDef.Type.LONG,
                        0L,
                        ConfigDef.Range.atLeast(0),
                        Importance.LOW,
                        "How often to restore what is new. 0 restores once.")
                .define(
                        JOURNAL,
                        ConfigDef.Type.STRING,
                        "corvid-restores",
                        Importance.LOW,
                        "The topic in which restores note their topics.");
        Stream.of("topics", "topic.id", "rename", "prefix", "until", "acls")
                .forEach(name -> keys.define(
                        PREFIX + name, ConfigDef.Type.STRING, null, Importance.MEDIUM, "As the command's option."));
        Stream.of("append", "salvage", "no.groups")
                .forEach(name -> keys.define(
                        PREFIX + name, ConfigDef.Type.BOOLEAN, false, Importance.MEDIUM, "As the command's option."));
        return keys;
    }

    @Override
    public Config validate(Map<String, String> given) {
        ConnectorSettings proposed = new ConnectorSettings(given);
        return proposed.validate(
                config(),
                faults(proposed),
                archive -> request(proposed).choose(archive.requireSurvey().topics()));
    }

    @Override
    public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> given) {
        return ExactlyOnceSupport.SUPPORTED;
    }

    @Override
    public void start(Map<String, String> given) {
        settings = given;
    }

    @Override
    public Class<? extends Task> taskClass() {
        return RestoreSourceTask.class;
    }

    @Override
    public List<Map<String, String>> taskConfigs(int most) {
        return List.of(settings);
    }

    @Override
    public void stop() {
        // Only its task holds anything.
    }
}
