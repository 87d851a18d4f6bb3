package io.corvid.audit;

import static java.util.stream.Collectors.toSet;

import io.corvid.api.audit.AuditEvent;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.command.CommandException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.osgi.service.metatype.annotations.Option;

/**
 * The journal's settings.
 *
 * @param topics whose reads and writes are recorded; null for none
 * @param filters by {@code <provider>.types} and {@code <provider>.principals}
 */
record AuditSettings(
        String systemId,
        long maxBytes,
        Duration retention,
        boolean refusesWhenFull,
        @Nullable Filter topics,
        boolean logins,
        Map<String, Filter> filters) {
    static final String MAX_BYTES = "corvid.audit.max.bytes";
    private static final String USUAL_SYSTEM_ID = "corvid";
    private static final long USUAL_MAX_BYTES = 1L << 30;
    private static final long USUAL_RETENTION_MS = 90L * 24 * 60 * 60 * 1000;
    static final AuditSettings DEFAULT = new AuditSettings(
            USUAL_SYSTEM_ID, USUAL_MAX_BYTES, Duration.ofMillis(USUAL_RETENTION_MS), true, null, false, Map.of());

    private static final String FILTER = "corvid.audit.filter.";
    private static final String TYPES = ".types";
    private static final String PRINCIPALS = ".principals";

    /** Declares the keys. The platform checks their values against it, and hands them over itself. */
    @ObjectClassDefinition(
            name = "Audit journal",
            description = "See [audit](audit.md). In a list of patterns, `*` is any text and a leading `!` excludes.")
    @interface Keys {
        @AttributeDefinition(description = "This system's name, which is the events' `source`.")
        String corvid_system_id() default USUAL_SYSTEM_ID;

        @AttributeDefinition(description = "The most that the journal takes on disk.", min = "65536")
        long corvid_audit_max_bytes() default USUAL_MAX_BYTES;

        @AttributeDefinition(description = "How long events are kept once every provider has them.", min = "1000")
        long corvid_audit_retention_ms() default USUAL_RETENTION_MS;

        @AttributeDefinition(
                description = "Whether changes are refused while the journal is full, or pass and are counted as lost.",
                options = {@Option(value = "reject"), @Option(value = "permit")})
        String corvid_audit_full() default "reject";

        @AttributeDefinition(
                description = "Patterns, with commas, of the topics whose successful reads and writes are recorded.")
        String corvid_audit_topics();

        @AttributeDefinition(description = "Whether successful logins are recorded.")
        boolean corvid_audit_logins() default false;

        @AttributeDefinition(
                description = "What a provider gets. `PROVIDER.types` has patterns with commas between them, and "
                        + "`PROVIDER.principals` with semicolons. Default: all.")
        String corvid_audit_filter_();
    }

    static AuditSettings of(Map<String, String> values) throws CommandException {
        Filter topics = Filter.parse(values.getOrDefault("corvid.audit.topics", ""), ",");
        String systemId = values.getOrDefault("corvid.system.id", "");
        return new AuditSettings(
                systemId.isEmpty() ? DEFAULT.systemId : systemId,
                number(values, MAX_BYTES, DEFAULT.maxBytes),
                Duration.ofMillis(number(values, "corvid.audit.retention.ms", DEFAULT.retention.toMillis())),
                !"permit".equals(values.get("corvid.audit.full")),
                topics.equals(Filter.ALL) ? null : topics,
                Boolean.parseBoolean(values.get("corvid.audit.logins")),
                filters(values));
    }

    private static long number(Map<String, String> values, String key, long otherwise) {
        String value = values.get(key);
        return value == null ? otherwise : Long.parseLong(value);
    }

    private static Map<String, Filter> filters(Map<String, String> values) throws CommandException {
        Map<String, Filter> filters = new HashMap<>();
        for (Map.Entry<String, String> setting : values.entrySet()) {
            String name = setting.getKey().startsWith(FILTER) ? setting.getKey().substring(FILTER.length()) : null;
            if (name == null) {
                continue;
            }
            if (name.endsWith(TYPES)) {
                filters.put(name, Filter.parse(setting.getValue().toLowerCase(Locale.ROOT), ","));
            } else if (name.endsWith(PRINCIPALS)) {
                // As in super.users, since distinguished names have commas.
                filters.put(name, Filter.parse(setting.getValue(), ";"));
            } else {
                throw new CommandException("There is no setting " + setting.getKey() + ". A provider's filters are "
                        + FILTER + "<provider>" + TYPES + " and " + FILTER + "<provider>" + PRINCIPALS + ".");
            }
        }
        return Map.copyOf(filters);
    }

    boolean offers(String provider, AuditEvent event) {
        return filters.getOrDefault(provider + TYPES, Filter.ALL).accepts(event.type())
                && filters.getOrDefault(provider + PRINCIPALS, Filter.ALL).accepts(event.principal());
    }

    /** The providers that have a filter. */
    Set<String> filtered() {
        return filters.keySet().stream()
                .map(name -> name.substring(0, name.lastIndexOf('.')))
                .collect(toSet());
    }

    boolean records(String type) {
        return switch (type) {
            case AuditLog.TOPIC_READ, AuditLog.TOPIC_WRITE -> topics != null;
            case AuditLog.LOGIN -> logins;
            default -> true;
        };
    }

    boolean records(String type, String subject) {
        boolean ofTopic = type.equals(AuditLog.TOPIC_READ) || type.equals(AuditLog.TOPIC_WRITE);
        return ofTopic ? topics != null && topics.accepts(subject) : records(type);
    }
}
