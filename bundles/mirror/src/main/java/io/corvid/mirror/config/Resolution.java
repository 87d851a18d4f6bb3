package io.corvid.mirror.config;

import io.corvid.api.secret.Secrets;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/** Puts secrets in the place of a file's placeholders: first those of its own providers, and then the node's. */
public final class Resolution {
    private Resolution() {}

    public static Map<String, String> of(Map<String, String> written, Secrets secrets) throws IOException {
        Map<String, String> withProviders = new HashMap<>(written);
        for (Map.Entry<String, String> setting : withProviders.entrySet()) {
            if (setting.getKey().startsWith("config.providers.")) {
                setting.setValue(secrets.resolve(setting.getKey(), setting.getValue()));
            }
        }
        Map<String, String> resolved = new AbstractConfig(new ConfigDef(), withProviders, false).originalsStrings();
        for (Map.Entry<String, String> setting : resolved.entrySet()) {
            if (setting.getValue().equals(written.get(setting.getKey()))) {
                setting.setValue(secrets.resolve(setting.getKey(), setting.getValue()));
            } else if (FileSecrets.isSecret(setting.getKey())) {
                secrets.conceal(setting.getValue());
            }
        }
        return resolved;
    }
}
