package io.corvid.credentials.kafka;

import io.corvid.credentials.Jaas;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.config.ConfigException;

/** A ConfigProvider cannot see where its value will stand, so its parameter {@code escape} says. */
public final class Escaping {
    private Escaping() {}

    public static UnaryOperator<String> of(Map<String, ?> parameters) {
        String escape =
                Objects.toString(parameters.get("escape"), "none").strip().toLowerCase(Locale.ROOT);
        return switch (escape) {
            case "none" -> UnaryOperator.identity();
            case "jaas" -> Jaas::escape;
            default -> throw new ConfigException("escape", escape, "Set it to none or jaas");
        };
    }
}
