package io.corvid.connect.secret;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;

/**
 * Keeps a connector's settings from reaching the node's files and others' credentials. It looks at every setting, since
 * connectors and converters make Kafka clients of their own, which no override policy sees.
 *
 * @param sharedLogins the overrides that would take the place of the worker's SASL login
 */
public record ConnectorRules(NodeFiles files, Set<String> sharedLogins) {
    private static final Pattern PROVIDERS = Pattern.compile("(^|\\.)config\\.providers($|\\.)");
    private static final Pattern FILE_KEY = Pattern.compile("(?i)location|file|path|keytab|dir");
    private static final Pattern SEPARATOR = Pattern.compile("[\\s,;=&?\"']+");
    private static final Pattern REDIRECTION = Pattern.compile("(producer|consumer|admin)\\.override\\."
            + "(bootstrap\\.(servers|controllers)|sasl\\.oauthbearer\\.token\\.endpoint\\.url)");
    private static final String NODES_FILE =
            " names a file of the node's. Give the connector files of its own, outside the node's data directory.";

    /** Why one setting of {@code settings} is refused. The value has been resolved, and is never quoted. */
    public Optional<String> fault(String key, String value, Set<String> settings) {
        if (value.equals(ClearPasswords.HIDDEN)) {
            return Optional.of(key + " is " + value + ", as this API shows a password. Send the password or a "
                    + "placeholder, or change the other settings with PATCH.");
        }
        if (PROVIDERS.matcher(key).find()) {
            return Optional.of(key + " is not allowed: a connector cannot bring providers of secrets. "
                    + "List them in the worker's file.");
        }
        if (REDIRECTION.matcher(key).matches()) {
            String client = key.substring(0, key.indexOf('.') + 1);
            List<String> inherited = sharedLogins.stream()
                    .filter(login -> login.startsWith(client) && !settings.contains(login))
                    .sorted()
                    .toList();
            if (!inherited.isEmpty()) {
                return Optional.of(key + " would send the worker's login elsewhere. Set "
                        + String.join(" and ", inherited) + " as well.");
            }
        }
        if (key.endsWith("jaas.config") && !value.isBlank()) {
            return loginFault(key, value);
        }
        boolean mayBeFile = FILE_KEY.matcher(key).find();
        return Stream.concat(Stream.of(value), SEPARATOR.splitAsStream(value))
                        .filter(part -> !part.isBlank() && (mayBeFile || part.contains("/")))
                        .anyMatch(files::includes)
                ? Optional.of(key + NODES_FILE)
                : Optional.empty();
    }

    private Optional<String> loginFault(String key, String value) {
        AppConfigurationEntry login;
        try {
            login = JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(value)))
                    .configurationEntries()
                    .get(0);
        } catch (IllegalArgumentException | KafkaException e) {
            return Optional.of(key + " is malformed, or names a login module that Kafka forbids.");
        }
        Map<String, ?> options = login.getOptions();
        if (isSet(options, "useTicketCache") || (isSet(options, "useKeyTab") && !options.containsKey("keyTab"))) {
            return Optional.of(key + " would log in as the node's user. Name the connector's own keyTab.");
        }
        return Stream.of("keyTab", "keyStoreURL", "keyStorePasswordURL", "privateKeyPasswordURL")
                        .map(options::get)
                        .filter(Objects::nonNull)
                        .anyMatch(file -> files.includes(file.toString()))
                ? Optional.of(key + NODES_FILE)
                : Optional.empty();
    }

    private static boolean isSet(Map<String, ?> options, String name) {
        return "true".equalsIgnoreCase(String.valueOf(options.get(name)));
    }
}
