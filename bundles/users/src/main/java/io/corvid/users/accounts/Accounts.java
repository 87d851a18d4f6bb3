package io.corvid.users.accounts;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The cluster's HTTP users. It neither authorizes nor audits. It is thread-safe, and calls block. A change that fails
 * with an {@link java.io.InterruptedIOException} may have been stored.
 */
@ProviderType
public interface Accounts {
    /** In the order of their names, with every change that any node has made. */
    List<Account> all() throws IOException;

    default Optional<Account> find(String name) throws IOException {
        return all().stream().filter(account -> account.name().equals(name)).findFirst();
    }

    /** It ends the user's sessions. */
    void setPassword(String name, String password) throws IOException;

    /** A user who then has neither a role nor a password is gone. */
    void setGrants(String name, List<Grant> grants) throws IOException;

    void remove(String name) throws IOException;
}
