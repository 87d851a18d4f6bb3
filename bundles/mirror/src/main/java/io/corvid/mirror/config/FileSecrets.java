package io.corvid.mirror.config;

import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigData;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.provider.ConfigProvider;

/**
 * Keeps a file's secrets out of the topic in which Connect stores its connectors' settings. There each is {@code
 * ${corvid:KEY}}, which every node resolves from its own file.
 */
public final class FileSecrets implements ConfigProvider {
    static final Map<String, String> WORKER =
            Map.of("config.providers", "corvid", "config.providers.corvid.class", FileSecrets.class.getName());

    private static final Pattern SECRET_KEY =
            Pattern.compile("(?i)(password|passphrase|secret|token|jaas\\.config|keystore\\.key|user\\.info)$");

    /** Connect makes the instances, by name. */
    private static volatile Map<String, String> current = Map.of();

    static boolean isSecret(String key) {
        return SECRET_KEY.matcher(key).find();
    }

    /** The settings that are secret by their name, or that came from a placeholder. */
    static Map<String, String> in(Map<String, String> written, Map<String, String> resolved) {
        Map<String, String> secrets = new TreeMap<>(resolved);
        secrets.entrySet()
                .removeIf(each -> each.getValue().isEmpty()
                        || (each.getValue().equals(written.get(each.getKey())) && !isSecret(each.getKey())));
        return secrets;
    }

    /** MirrorMaker copies a setting to several keys, all of which end like its own. */
    static Map<String, String> hide(Map<String, String> settings, Map<String, String> secrets) {
        Map<String, String> hidden = new HashMap<>(settings);
        hidden.replaceAll((key, value) -> secrets.entrySet().stream()
                .filter(secret -> secret.getValue().equals(value)
                        && lastWord(secret.getKey()).equals(lastWord(key)))
                .map(secret -> "${corvid:" + secret.getKey() + "}")
                .findFirst()
                .orElse(value));
        return hidden;
    }

    private static String lastWord(String key) {
        return key.substring(key.lastIndexOf('.') + 1);
    }

    public static void serve(Map<String, String> secrets) {
        current = Map.copyOf(secrets);
    }

    @Override
    public ConfigData get(String path, Set<String> keys) {
        return new ConfigData(keys.stream().collect(toMap(key -> key, FileSecrets::secret)));
    }

    private static String secret(String key) {
        String secret = current.get(key);
        if (secret == null) {
            throw new ConfigException("This node's file lacks " + key + ". Give every node of a mirror the same keys");
        }
        return secret;
    }

    @Override
    public ConfigData get(String path) {
        return new ConfigData(Map.of());
    }

    @Override
    public void configure(Map<String, ?> settings) {
        // It has none.
    }

    @Override
    public void close() {
        // It holds nothing.
    }
}
