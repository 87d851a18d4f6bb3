package io.corvid.serde.encrypted;

import static java.util.stream.Collectors.joining;

import io.corvid.credentials.tls.Reloader;
import io.corvid.credentials.tls.StoreSettings;
import io.corvid.serde.encrypted.internal.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/**
 * One serde's settings. A mistake is a {@link ConfigException} that quotes no value, since a secret may have been put
 * in the wrong place.
 */
final class Settings {
    /** Then comes a name of the user's choice, and then a setting for reading. */
    static final String ACCEPTED = Setting.PREFIX + "accepted.";

    static final String NEEDS_CONFIGURE = "Kafka does not configure an instance that is handed to it: call configure.";

    private static final Pattern OF_ACCEPTED = Pattern.compile(
            Pattern.quote(ACCEPTED) + "[^.]+\\.(secret|key\\.password|keystore\\.(location|type|password))");

    private final Part part;
    private final Map<String, String> own = new TreeMap<>();
    private final Map<String, Object> others = new HashMap<>();
    private final @Nullable Object delegate;

    Settings(Map<String, ?> all, boolean isKey) {
        part = isKey ? Part.KEY : Part.VALUE;
        all.forEach((name, value) -> {
            if (!name.startsWith(Setting.PREFIX)) {
                others.put(name, value);
            } else if (value != null) {
                // A client reports as unused what was not fetched by name.
                own.put(known(name), text(name, all.get(name)));
            }
        });
        Setting chosen = isKey && has(Setting.KEY_DELEGATE) ? Setting.KEY_DELEGATE : Setting.DELEGATE;
        delegate = has(chosen) ? all.get(chosen.toString()) : null;
    }

    private static String known(String name) {
        if (OF_ACCEPTED.matcher(name).matches()
                || Stream.of(Setting.values())
                        .anyMatch(setting -> setting.toString().equals(name))) {
            return name;
        }
        throw new ConfigException(name + " is no setting. After " + Setting.PREFIX + " may come: "
                + Stream.of(Setting.values()).map(Setting::shortName).collect(joining(", "))
                + ", and accepted.NAME. before secret, keystore.* or key.password.");
    }

    private static String text(String name, @Nullable Object value) {
        if (value != null && value.getClass().isArray()) {
            // Its text would be its address, which no other process has.
            throw new ConfigException(name + " is an array. Give it as a String.");
        }
        String text = value instanceof Password hidden ? hidden.value() : String.valueOf(value);
        Placeholders.refuseAny(name, text);
        return text.trim();
    }

    Part part() {
        return part;
    }

    boolean isKey() {
        return part == Part.KEY;
    }

    /** A class or its name, or null for the default. */
    @Nullable
    Object delegate() {
        return delegate;
    }

    /** All but ours, so no secret. */
    Map<String, Object> forDelegate() {
        return others;
    }

    boolean has(Setting setting) {
        return !own.getOrDefault(setting.toString(), "").isEmpty();
    }

    private String get(Setting setting) {
        return has(setting) ? own.getOrDefault(setting.toString(), "") : setting.otherwise();
    }

    boolean flag(Setting setting) {
        return isSecond(setting, "false", "true");
    }

    boolean compresses() {
        return isSecond(Setting.COMPRESSION, "none", "zlib");
    }

    private boolean isSecond(Setting setting, String first, String second) {
        if (!get(setting).equalsIgnoreCase(first) && !get(setting).equalsIgnoreCase(second)) {
            throw new ConfigException(setting + " must be " + first + " or " + second + ".");
        }
        return get(setting).equalsIgnoreCase(second);
    }

    int number(Setting setting, int most) {
        long number = get(setting).matches("[0-9]{1,18}") ? Long.parseLong(get(setting)) : 0;
        if (number < 1 || number > most) {
            throw new ConfigException(setting + " must be a whole number from 1 to " + most + ".");
        }
        return (int) number;
    }

    int largestDecompressed() {
        return number(Setting.MAX_DECOMPRESSED, 1 << 30);
    }

    /** For record keys it is always to be tried, since {@link #keySecret} says best what is missing. */
    boolean canEncrypt() {
        return part == Part.KEY || has(Setting.SECRET) || has(Setting.TRUSTSTORE_LOCATION);
    }

    boolean canDecrypt() {
        return part == Part.KEY
                || forReading("secret").findAny().isPresent()
                || forReading("keystore.location").findAny().isPresent();
    }

    /** For what may be used to write, to read or for both. */
    Settings withSomeKey() {
        if (!canEncrypt() && !canDecrypt()) {
            throw new ConfigException("There is no key. Set " + Setting.SECRET + ", or " + Setting.TRUSTSTORE_LOCATION
                    + " to write and " + Setting.KEYSTORE_LOCATION + " to read.");
        }
        return this;
    }

    Secret secret() {
        return Secret.of(Setting.SECRET.toString(), get(Setting.SECRET));
    }

    Secret keySecret() {
        if (!has(Setting.KEY_SECRET)) {
            throw new ConfigException("Record keys are not encrypted with the values' secret or certificates: after a "
                    + "rotation a key would have other bytes, so it would change its partition, and no tombstone would "
                    + "remove its old value. Leave keys plain, or set " + Setting.KEY_SECRET
                    + " to a secret that never changes.");
        }
        return Secret.of(Setting.KEY_SECRET.toString(), get(Setting.KEY_SECRET));
    }

    List<Secret> secrets() {
        return forReading("secret")
                .map(prefix -> Secret.of(prefix + "secret", own.getOrDefault(prefix + "secret", "")))
                .toList();
    }

    StoreSettings truststore() {
        return store(Setting.PREFIX, "keystore.location");
    }

    List<StoreSettings> keystores() {
        return forReading("keystore.location")
                .map(prefix -> store(prefix, "truststore.location"))
                .toList();
    }

    /** The prefixes, the plain one and the accepted ones, under which this is set. */
    private Stream<String> forReading(String shortName) {
        return own.entrySet().stream()
                .filter(setting -> setting.getKey().endsWith("." + shortName)
                        && !setting.getValue().isEmpty())
                .map(setting -> setting.getKey().substring(0, setting.getKey().length() - shortName.length()))
                .filter(prefix -> prefix.equals(Setting.PREFIX) || prefix.startsWith(ACCEPTED));
    }

    /** Writers and readers may share a file of settings, and each lack the other's store. */
    private StoreSettings store(String prefix, String leftOut) {
        Map<String, String> values = new HashMap<>(own);
        values.remove(prefix + leftOut);
        return new StoreSettings(prefix, values);
    }

    /** Loads stores for the first time. It starts no thread: their user asks for a reload. */
    static <T> Reloader<T> watched(List<Path> files, Reloader.Loader<T> loader) {
        try {
            return new Reloader<>(files, Duration.ZERO, loader, (reloaded, refusal) -> {});
        } catch (IOException e) {
            throw new ConfigException(e.getMessage() + ".");
        }
    }
}
