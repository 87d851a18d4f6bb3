package io.corvid.api.http;

import java.io.IOException;
import org.osgi.annotation.versioning.ProviderType;

/** The users who log in to HTTP listeners with a password. It is thread-safe. */
@ProviderType
public interface Passwords {
    /**
     * Whether there is such a user, with this password. It may block.
     *
     * @throws IOException if that cannot be told at present
     */
    boolean match(String user, String password) throws IOException;
}
