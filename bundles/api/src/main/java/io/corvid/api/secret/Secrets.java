package io.corvid.api.secret;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The node's resolver of placeholders. A component needs it only for Kafka's settings and for those that users send:
 * its own configuration comes resolved. It is thread-safe.
 */
@ProviderType
public interface Secrets {
    /** Whether resolving would change the value of this setting. The names in {@code config.providers} are Kafka's. */
    boolean hasPlaceholder(String key, String value);

    /**
     * Returns the value with secrets in place of its placeholders, quoted as needed if the key is a JAAS setting's. It
     * may block.
     *
     * @throws IOException with a message for the user, which names the key and the placeholder
     */
    String resolve(String key, String value) throws IOException;

    /** Like {@link #resolve}, for a value that came over the network: only the placeholders that the node allows. */
    String resolveFromNetwork(String key, String value) throws IOException;

    /**
     * For a placeholder that came over the network and that one of Kafka's providers is to resolve.
     *
     * @throws IOException with a message for the user, unless the node allows it
     */
    void checkFromNetwork(String key, String provider, String reference) throws IOException;

    /**
     * Warns of each password in clear among the settings of a file that a feature has read.
     *
     * @throws IOException with a message for the user, if there is one and the node's profile allows none
     */
    void checkForClear(Path file, Map<String, String> settings) throws IOException;

    /** Whether this setting is a password by its name, or a JAAS login with one, and that is no placeholder. */
    boolean isPasswordInClear(String key, String value);

    /** Has a secret from elsewhere hidden from now on, like those that were resolved here. */
    void conceal(String secret);

    /** Hides each secret of six characters or more that this process has resolved. It is quick, and never blocks. */
    String redact(String text);
}
