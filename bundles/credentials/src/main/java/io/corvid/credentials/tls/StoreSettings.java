package io.corvid.credentials.tls;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a keystore and a truststore, under the names that Kafka gives them after {@code ssl.}.
 *
 * @param prefix what stands before those names, such as {@code corvid.http.ssl.}
 */
public record StoreSettings(String prefix, Map<String, ?> values) {
    private static final int LARGEST_MEGABYTES = 8;

    /** Empty if it is not set. */
    public String get(String name) {
        return Objects.toString(values.get(prefix + name), "");
    }

    public List<Path> files() {
        return Stream.of(get("keystore.location"), get("truststore.location"))
                .filter(file -> !file.isEmpty())
                .map(Path::of)
                .toList();
    }

    /** A store's setting, and its file, for a message. */
    public String describe(String store) {
        String file = get(store + ".location");
        return file.isEmpty() ? prefix + store : prefix + store + ".location " + file;
    }

    /** The exception's message is for the user. */
    public Stores load() throws IOException {
        char[] keyPassword = get(get("key.password").isEmpty() ? "keystore.password" : "key.password")
                .toCharArray();
        return new Stores(this, open("keystore", keyPassword), keyPassword, open("truststore", keyPassword));
    }

    private @Nullable KeyStore open(String store, char[] keyPassword) throws IOException {
        Path file = Path.of(get(store + ".location"));
        if (file.toString().isEmpty()) {
            return null;
        }
        if (!Files.isReadable(file)) {
            throw new IOException(describe(store) + " is missing, or this user may not read it");
        }
        try {
            if (Files.size(file) > LARGEST_MEGABYTES << 20) {
                throw new IOException("it is larger than " + LARGEST_MEGABYTES + " MB");
            }
            if (get(store + ".type").equalsIgnoreCase("PEM")) {
                byte[] content = Files.readAllBytes(file);
                return store.equals("keystore") ? Pem.keystore(content, keyPassword) : Pem.truststore(content);
            }
            String password = get(store + ".password");
            KeyStore opened = KeyStore.getInstance(file.toFile(), password.isEmpty() ? null : password.toCharArray());
            if (opened.size() == 0) {
                throw new IOException("no certificate can be read from it");
            }
            return opened;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException(
                    describe(store) + " does not open (" + e.getMessage() + "). Check the file, " + prefix + store
                            + ".type and " + prefix + store + ".password",
                    e);
        }
    }

    /** Leaves out the values, which may be secret. */
    @Override
    public String toString() {
        return prefix;
    }
}
