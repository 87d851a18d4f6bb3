package io.corvid.mirror.config;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.utils.Utils;

/**
 * The settings that Corvid adds to a file. Each holds for every flow, or after {@code A->B.} for one.
 *
 * @param sourceSchemas the registry's topic on the source, or empty to find it; likewise {@code targetSchemas}
 */
public record FlowOptions(
        Duration surveyInterval,
        boolean syncsPolicies,
        boolean syncsSchemas,
        String context,
        String sourceSchemas,
        String targetSchemas) {

    /** After a cluster's alias. */
    static final String SCHEMAS_TOPIC = "corvid.schemas.topic";

    private static final String SURVEY = "corvid.survey.interval.seconds";
    private static final String POLICIES = "corvid.sync.policies.enabled";
    private static final String SCHEMAS = "corvid.sync.schemas.enabled";
    private static final String CONTEXT = "corvid.schemas.context";
    private static final ConfigDef KEYS = new ConfigDef()
            .define(SURVEY, ConfigDef.Type.INT, 5, ConfigDef.Range.atLeast(1), Importance.LOW, "")
            .define(POLICIES, ConfigDef.Type.BOOLEAN, true, Importance.LOW, "")
            .define(SCHEMAS, ConfigDef.Type.BOOLEAN, true, Importance.LOW, "")
            .define(CONTEXT, ConfigDef.Type.STRING, "", Importance.LOW, "");

    static Set<String> keys() {
        return KEYS.names();
    }

    static FlowOptions of(Map<String, String> file, String source, String target) {
        Map<String, String> own = new HashMap<>(file);
        own.putAll(Utils.entriesWithPrefix(file, source + "->" + target + "."));
        own.keySet().retainAll(keys());
        AbstractConfig parsed = new AbstractConfig(KEYS, own, false);
        String context = parsed.getString(CONTEXT).replaceFirst("^\\.", "");
        if (!context.matches("[\\w.-]*")) {
            throw new ConfigException(CONTEXT, context, "it has letters, digits, dots, dashes and underscores");
        }
        return new FlowOptions(
                Duration.ofSeconds(parsed.getInt(SURVEY)),
                parsed.getBoolean(POLICIES),
                parsed.getBoolean(SCHEMAS),
                "." + (context.isEmpty() ? source : context),
                file.getOrDefault(source + "." + SCHEMAS_TOPIC, ""),
                file.getOrDefault(target + "." + SCHEMAS_TOPIC, ""));
    }
}
