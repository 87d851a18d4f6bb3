package io.corvid.users;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.http.Passwords;
import io.corvid.credentials.node.OwnRules;
import io.corvid.users.accounts.Account;
import io.corvid.users.accounts.Accounts;
import io.corvid.users.accounts.Grant;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * The compacted topic {@code __corvid_users}. Under a user's name is the hash of their password, and under {@code
 * roles:NAME}, which no name with a password can be, are their roles.
 */
@Component(service = {Passwords.class, Accounts.class, UserTopic.class})
public final class UserTopic implements Passwords, Accounts {
    private static final String ROLES = "roles:";

    /** A user who has a role. The secret changes with their password, and when they are made anew. */
    record Member(Account account, String secret) {}

    private final Table table;
    private final Verifier verifier = new Verifier();

    @Activate
    public UserTopic(@Reference ClusterAccess cluster) {
        table = new Table(cluster, OwnRules.USERS_TOPIC, Map.of("cleanup.policy", "compact", "segment.ms", "86400000"));
    }

    @Override
    public boolean match(String user, String password) throws IOException {
        return verifier.matches(user, hashIn(table.recent(), user), password);
    }

    @Override
    public List<Account> all() throws IOException {
        Map<String, String> stored = table.current();
        return stored.keySet().stream()
                .map(key -> key.startsWith(ROLES) ? key.substring(ROLES.length()) : key)
                .distinct()
                .sorted()
                .map(name -> accountIn(stored, name))
                .toList();
    }

    private static Account accountIn(Map<String, String> stored, String name) {
        return new Account(
                name,
                hashIn(stored, name) != null,
                Roles.parse(stored.get(ROLES + name)).map(Roles::grants).orElse(List.of()));
    }

    private static @Nullable String hashIn(Map<String, String> stored, String name) {
        return name.startsWith(ROLES) ? null : stored.get(name);
    }

    /** Unless it must be {@code current}, the answer may be a second old. */
    Optional<Member> member(String name, boolean current) throws IOException {
        Map<String, String> stored = current ? table.current() : table.recent();
        return Roles.parse(stored.get(ROLES + name))
                .map(roles -> new Member(accountIn(stored, name), roles.id() + "\n" + hashIn(stored, name)));
    }

    @Override
    public void setPassword(String name, String password) throws IOException {
        Account.checkPassword(name, password);
        table.write(Map.of(name, PasswordHash.of(password)), List.of());
    }

    @Override
    public void setGrants(String name, List<Grant> grants) throws IOException {
        Account.checkGrants(name, grants);
        if (grants.isEmpty()) {
            table.write(Map.of(), List.of(ROLES + name));
            return;
        }
        String id = Roles.parse(table.current().get(ROLES + name))
                .map(Roles::id)
                .orElseGet(() -> UUID.randomUUID().toString());
        table.write(
                Map.of(ROLES + name, new Roles(id, grants.stream().distinct().toList()).format()), List.of());
    }

    @Override
    public void remove(String name) throws IOException {
        table.write(Map.of(), name.startsWith(ROLES) ? List.of(ROLES + name) : List.of(ROLES + name, name));
    }

    @Deactivate
    void stop() {
        table.close();
    }
}
