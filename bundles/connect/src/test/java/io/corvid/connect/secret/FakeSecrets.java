package io.corvid.connect.secret;

import io.corvid.api.secret.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A node whose provider is {@code vault}, and that allows the references which start with {@code open}. */
public final class FakeSecrets implements Secrets {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{vault:([^}]*)}");

    private final Map<String, String> vault = new HashMap<>();
    private final Set<String> concealed = new HashSet<>();

    public FakeSecrets with(String reference, String secret) {
        vault.put(reference, secret);
        conceal(secret);
        return this;
    }

    @Override
    public boolean hasPlaceholder(String key, String value) {
        return PLACEHOLDER.matcher(value).find();
    }

    @Override
    public String resolve(String key, String value) {
        return PLACEHOLDER
                .matcher(value)
                .replaceAll(found -> vault.get(found.group(1)).replace("$", "\\$"));
    }

    @Override
    public String resolveFromNetwork(String key, String value) throws IOException {
        for (MatchResult found : PLACEHOLDER.matcher(value).results().toList()) {
            checkFromNetwork(key, "vault", found.group(1));
        }
        return resolve(key, value);
    }

    @Override
    public void checkFromNetwork(String key, String provider, String reference) throws IOException {
        if (!reference.startsWith("open")) {
            throw new IOException(key + " is not allowed.");
        }
    }

    @Override
    public void checkForClear(Path file, Map<String, String> settings) {}

    @Override
    public boolean isPasswordInClear(String key, String value) {
        return key.endsWith("password") && !hasPlaceholder(key, value);
    }

    @Override
    public void conceal(String secret) {
        concealed.add(secret);
    }

    @Override
    public String redact(String text) {
        return concealed.stream()
                .filter(secret -> secret.length() >= 6)
                .reduce(text, (shown, secret) -> shown.replace(secret, "[hidden]"));
    }
}
