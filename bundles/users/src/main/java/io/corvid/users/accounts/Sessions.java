package io.corvid.users.accounts;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Logins that last, on every node. A session ends within a second of when it is closed, when its user is removed or
 * loses their last role, and when their password changes. It is thread-safe, and calls block.
 */
@ProviderType
public interface Sessions {
    /** Returns a secret token, or nothing if the user has no role. */
    Optional<String> open(String name, Duration life) throws IOException;

    /** The token's user, with the roles that they have now. */
    Optional<Account> resume(String token) throws IOException;

    void close(String token) throws IOException;
}
