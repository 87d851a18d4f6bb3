package io.corvid.users;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.api.audit.Act;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.credentials.Tables;
import io.corvid.credentials.event.EventType;
import io.corvid.users.accounts.Account;
import io.corvid.users.accounts.Accounts;
import io.corvid.users.accounts.Grant;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** {@code corvid user add | remove | list | grant | revoke}. */
@Component(property = Command.NAME + "=user")
public final class UsersCommand implements Command {
    private interface Change {
        void make() throws IOException;
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Accounts accounts;

    @Override
    public void run(Invocation user) throws CommandException {
        Accounts users = accounts;
        if (users == null) {
            throw new CommandException(
                    "This node is not part of its cluster at present, and users are kept there. See 'corvid status'.");
        }
        List<String> words = user.arguments().stream().map(Account::normalized).toList();
        try {
            switch (words.get(0)) {
                case "list" -> list(users.all(), words.contains("roles"), user);
                case "add" -> add(users, words.get(1).strip(), words.get(2), user);
                case "remove" -> remove(users, words.get(1).strip(), user);
                case "grant" -> grant(users, words.get(1).strip(), grantsIn(words), user);
                case "revoke" -> revoke(users, words.get(1).strip(), grantsIn(words), user);
                default -> throw new CommandException("See 'corvid user --help'.");
            }
        } catch (IOException e) {
            throw new CommandException("The users cannot be listed: " + e.getMessage() + ".", e);
        } catch (IllegalArgumentException e) {
            throw new CommandException(String.valueOf(e.getMessage()), e);
        }
    }

    private static List<Grant> grantsIn(List<String> words) {
        return words.stream().skip(2).map(Grant::parse).toList();
    }

    private static void list(List<Account> all, boolean withRoles, Invocation user) {
        if (user.wantsJson()) {
            ArrayNode rows = JsonNodeFactory.instance.arrayNode();
            for (Account account : all) {
                ObjectNode row = rows.addObject().put("name", account.name());
                if (withRoles) {
                    account.roles()
                            .forEach(row.put("password", account.hasPassword()).putArray("roles")::add);
                }
            }
            user.print(rows.toString());
        } else if (withRoles) {
            Stream<List<String>> rows = all.stream()
                    .map(each ->
                            List.of(each.name(), each.hasPassword() ? "yes" : "no", String.join(" ", each.roles())));
            Tables.lines(Stream.concat(Stream.of(List.of("NAME", "PASSWORD", "ROLES")), rows)
                            .toList())
                    .forEach(user::print);
        } else {
            all.forEach(account -> user.print(account.name()));
        }
    }

    private static void add(Accounts users, String name, String password, Invocation user)
            throws CommandException, IOException {
        Account.checkPassword(name, password);
        boolean existed = users.find(name).isPresent();
        store(
                (existed ? EventType.USER_ALTER : EventType.USER_ADD).on(name),
                () -> users.setPassword(name, password),
                user);
        user.print((existed ? "Changed the password of User:" : "Added User:") + name + ".");
    }

    private static void remove(Accounts users, String name, Invocation user) throws CommandException, IOException {
        existing(users, name);
        store(EventType.USER_REMOVE.on(name), () -> users.remove(name), user);
        user.print("Removed User:" + name + ".");
    }

    private static Account existing(Accounts users, String name) throws CommandException, IOException {
        return users.find(name)
                .orElseThrow(() -> new CommandException("There is no such user. See 'corvid user list'."));
    }

    private static void grant(Accounts users, String name, List<Grant> more, Invocation user)
            throws CommandException, IOException {
        Account before = users.find(name).orElse(new Account(name, false, List.of()));
        setGrants(
                users,
                before,
                Stream.concat(before.grants().stream(), more.stream())
                        .distinct()
                        .toList(),
                user);
        if (!before.hasPassword()) {
            user.print("They have no password, and so log in with a certificate or a Kerberos ticket of that name.");
        }
    }

    /** A role with no pattern takes away that role, whatever patterns it has. */
    private static void revoke(Accounts users, String name, List<Grant> fewer, Invocation user)
            throws CommandException, IOException {
        Account before = existing(users, name);
        List<Grant> left = new ArrayList<>(before.grants());
        for (Grant gone : fewer) {
            if (!left.removeIf(held -> gone.isLimited() ? held.equals(gone) : held.role() == gone.role())) {
                throw new CommandException(
                        before.principal() + " does not have " + gone + ". See 'corvid user list --roles'.");
            }
        }
        setGrants(users, before, left, user);
    }

    private static void setGrants(Accounts users, Account before, List<Grant> grants, Invocation user)
            throws CommandException {
        Account.checkGrants(before.name(), grants);
        List<String> roles = grants.stream().map(Grant::toString).toList();
        store(
                EventType.USER_ROLES
                        .on(before.name())
                        .with("old", before.roles())
                        .with("new", roles),
                () -> users.setGrants(before.name(), grants),
                user);
        user.print(
                before.principal() + (roles.isEmpty() ? " has no role." : " is " + String.join(" and ", roles) + "."));
    }

    private static void store(Act act, Change change, Invocation user) throws CommandException {
        user.audited(act, intended -> {
            try {
                change.make();
                return intended;
            } catch (IOException e) {
                throw new CommandException("The change may not have been stored: " + e.getMessage() + ".", e);
            }
        });
    }
}
