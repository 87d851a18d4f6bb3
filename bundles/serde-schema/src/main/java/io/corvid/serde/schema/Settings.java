package io.corvid.serde.schema;

import io.corvid.credentials.tls.StoreSettings;
import io.corvid.serde.schema.internal.Reference;
import io.corvid.serde.schema.internal.RestClient;
import io.corvid.serde.schema.internal.RestClient.Login;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/** The settings for keys or for values, under the names that Confluent's serializers gave them. */
final class Settings {
    private static final String STRATEGIES = "io.confluent.kafka.serializers.subject.";
    private static final String ID_SERIALIZERS = "io.confluent.kafka.serializers.schema.id.";

    /** Ignoring one of these would change what is written or checked, unnoticed. Each has its remedy. */
    private static final Map<String, String> UNSUPPORTED = Map.of(
            "json.fail.invalid.schema", "Have the broker check records: corvid policy set TOPIC schema",
            "schema.reflection", "Use generated classes or generic records",
            "use.latest.with.metadata", "Set use.latest.version or use.schema.id",
            "context.name.strategy", "End schema.registry.url with /contexts/NAME",
            "bearer.auth.credentials.source", "Log in with a password or a certificate");

    private final Map<String, ?> values;
    private final String part;

    Settings(Map<String, ?> values, boolean isKey) {
        this.values = values;
        part = isKey ? "key" : "value";
        UNSUPPORTED.forEach((name, remedy) -> {
            if (!text(name).matches("(?i)|false")) {
                throw new ConfigException(name + " is not supported. " + remedy + ".");
            }
        });
    }

    /** "key" or "value". */
    String part() {
        return part;
    }

    /** Empty if it is not set. A class stands for its name, and a list for its items with commas. */
    String text(String name) {
        Object value = values.get(name);
        if (value instanceof List<?> items) {
            return items.stream().map(String::valueOf).collect(Collectors.joining(","));
        }
        if (value instanceof Password secret) {
            return secret.value();
        }
        return value instanceof Class<?> type
                ? type.getName()
                : Objects.toString(value, "").strip();
    }

    boolean flag(String name, boolean otherwise) {
        return text(name).isEmpty()
                ? otherwise
                : (Boolean) ConfigDef.parseType(name, text(name), ConfigDef.Type.BOOLEAN);
    }

    int number(String name, int otherwise, int least) {
        int number =
                text(name).isEmpty() ? otherwise : (Integer) ConfigDef.parseType(name, text(name), ConfigDef.Type.INT);
        ConfigDef.Range.atLeast(least).ensureValid(name, number);
        return number;
    }

    @Nullable
    Class<?> type(String name) {
        return text(name).isEmpty()
                ? null
                : (Class<?>) ConfigDef.parseType(name, values.get(name), ConfigDef.Type.CLASS);
    }

    /** The position of the value among the choices, the first of which is the default. The prefix is optional. */
    int choice(String name, String prefix, String... choices) {
        String value = text(name);
        for (int i = 0; i < choices.length; i++) {
            if (value.isEmpty() || value.equalsIgnoreCase(choices[i]) || value.equals(prefix + choices[i])) {
                return i;
            }
        }
        throw new ConfigException(name, value, "Use one of " + String.join(", ", choices));
    }

    SubjectStrategy strategy() {
        int chosen = choice(
                part + ".subject.name.strategy",
                STRATEGIES,
                "TopicNameStrategy",
                "RecordNameStrategy",
                "TopicRecordNameStrategy");
        return List.of(SubjectStrategy.TOPIC, SubjectStrategy.RECORD, SubjectStrategy.TOPIC_RECORD)
                .get(chosen);
    }

    boolean idInHeader() {
        return choice(
                        part + ".schema.id.serializer",
                        ID_SERIALIZERS,
                        "PrefixSchemaIdSerializer",
                        "HeaderSchemaIdSerializer")
                == 1;
    }

    List<Reference> references() {
        String name = part + ".schema.references";
        try {
            return Stream.of(text(name).split(",", -1))
                    .filter(each -> !each.isBlank())
                    .map(Reference::parse)
                    .toList();
        } catch (IllegalArgumentException e) {
            throw new ConfigException(name + ": " + e.getMessage());
        }
    }

    int cacheSize() {
        return number("max.schemas.per.subject", 1000, 1);
    }

    long latestLifeNanos() {
        int seconds = number("latest.cache.ttl.sec", -1, -1);
        return seconds < 0 ? Cache.FOR_EVER : TimeUnit.SECONDS.toNanos(seconds);
    }

    RestClient connect() {
        Duration timeout = Duration.ofMillis(number("http.read.timeout.ms", 15_000, 1));
        Map<String, String> stores = new HashMap<>();
        values.keySet().forEach(name -> stores.put(name, text(name)));
        try {
            return new RestClient(urls(), new StoreSettings("schema.registry.ssl.", stores), login(), timeout);
        } catch (IOException e) {
            throw new ConfigException(e.getMessage());
        }
    }

    private List<URI> urls() {
        try {
            return RestClient.urls(text("schema.registry.url"));
        } catch (IllegalArgumentException e) {
            throw new ConfigException("schema.registry.url " + e.getMessage());
        }
    }

    private Login login() {
        boolean required = choice("basic.auth.credentials.source", "", "URL", "USER_INFO") == 1;
        String name = "basic.auth.user.info";
        String userInfo = text(name).isEmpty() ? text("schema.registry." + name) : text(name);
        if ((required || !userInfo.isEmpty()) && !userInfo.contains(":")) {
            throw new ConfigException(name + " must be USER:PASSWORD");
        }
        return url -> Optional.ofNullable(userInfo.isEmpty() ? url.getUserInfo() : userInfo)
                .map(Login::basic);
    }
}
