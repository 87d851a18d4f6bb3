package io.corvid.secrets.kafka;

import static java.util.Objects.requireNonNull;

import io.corvid.credentials.kafka.Escaping;
import io.corvid.secrets.Envelope;
import io.corvid.secrets.MasterKeyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.config.ConfigData;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.provider.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** Resolves {@code ${encrypted:…}} with the keys in the file that its parameter {@code master.key.file} names. */
public final class EncryptedConfigProvider implements ConfigProvider {
    private static final String KEY_FILE = "master.key.file";

    private @Nullable MasterKeyFile keyFile;
    private UnaryOperator<String> escape = UnaryOperator.identity();

    @Override
    public void configure(Map<String, ?> parameters) {
        String file = Objects.toString(parameters.get(KEY_FILE), "").strip();
        if (file.isEmpty()) {
            throw new ConfigException("Set config.providers.<name>.param." + KEY_FILE + " to the master key file.");
        }
        keyFile = new MasterKeyFile(Path.of(file));
        escape = Escaping.of(parameters);
    }

    /** There is nothing to list. */
    @Override
    public ConfigData get(String path) {
        return new ConfigData(Map.of());
    }

    /** It throws where Kafka would otherwise take the placeholder itself for the password. */
    @Override
    public ConfigData get(String path, Set<String> envelopes) {
        Map<String, String> secrets = new HashMap<>();
        for (String envelope : envelopes) {
            try {
                secrets.put(
                        envelope,
                        escape.apply(
                                Envelope.open(envelope, requireNonNull(keyFile).read())));
            } catch (IOException e) {
                throw new ConfigException("${encrypted:" + Envelope.abbreviate(envelope) + "} cannot be resolved: "
                        + e.getMessage() + ".");
            }
        }
        return new ConfigData(secrets);
    }

    @Override
    public void close() {}
}
