package io.corvid.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.secrets.Envelope;
import io.corvid.secrets.MasterKeys;
import java.io.IOException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Encrypts the secrets of a configuration at once, so that a tool can make that file again and find it unchanged. */
final class SecretBatch {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{encrypted:([^}]*)}");

    private SecretBatch() {}

    /** From a JSON object of keys and secrets to one of keys and placeholders. */
    static String encrypt(byte[] json, Properties present, MasterKeys keys) {
        ObjectNode placeholders = JsonNodeFactory.instance.objectNode();
        parse(json).forEach((key, secret) -> {
            if (secret == null || secret.isEmpty()) {
                throw new Failure("The secret for " + key + " is empty.");
            }
            String kept = present.getProperty(key, "").strip();
            placeholders.put(
                    key, holds(kept, secret, keys) ? kept : "${encrypted:" + Envelope.seal(secret, keys) + "}");
        });
        return placeholders.toString();
    }

    /** Jackson's own message would quote the input. */
    private static Map<String, @Nullable String> parse(byte[] json) {
        try {
            return requireNonNullElse(
                    new ObjectMapper().readValue(json, new TypeReference<TreeMap<String, @Nullable String>>() {}),
                    Map.of());
        } catch (IOException quoting) {
            throw new Failure("Standard input is not a JSON object of keys and their secrets.");
        }
    }

    private static boolean holds(String value, String secret, MasterKeys keys) {
        Matcher placeholder = PLACEHOLDER.matcher(value);
        try {
            return placeholder.matches()
                    && Envelope.open(placeholder.group(1), keys).equals(secret);
        } catch (IOException ofAnotherKey) {
            return false;
        }
    }
}
