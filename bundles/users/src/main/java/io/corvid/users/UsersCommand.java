package io.corvid.users;

import static java.util.stream.Collectors.joining;

import io.corvid.api.audit.Act;
import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import java.io.IOException;
import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** {@code corvid user add | remove | list}. */
@Component(property = Command.NAME + "=user")
public final class UsersCommand implements Command {
    /**
     * A colon ends the name in HTTP's Basic scheme. The others could forge a line, or a name that looks like another.
     */
    private static final Pattern NAME = Pattern.compile("[^:\"\\\\\\p{C}\\p{Z}]{1,128}");

    private static final int SHORTEST_PASSWORD = 8;
    private static final int LONGEST_PASSWORD = 1024;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable UserTopic topic;

    @Override
    public void run(Invocation user) throws CommandException {
        UserTopic users = topic;
        if (users == null) {
            throw new CommandException(
                    "This node is not part of its cluster at present, and users are kept there. See 'corvid status'.");
        }
        List<String> words = user.arguments().stream()
                .map(word -> Normalizer.normalize(word, Normalizer.Form.NFC))
                .toList();
        try {
            switch (words.get(0)) {
                case "list" -> list(users.names(), user);
                case "add" -> add(users, words.get(1).strip(), words.get(2), user);
                case "remove" -> remove(users, words.get(1).strip(), user);
                default -> throw new CommandException("See 'corvid user --help'.");
            }
        } catch (IOException e) {
            throw new CommandException("The users cannot be listed: " + e.getMessage() + ".", e);
        }
    }

    /** No name has a character that JSON would escape. */
    private static void list(List<String> names, Invocation user) {
        if (user.wantsJson()) {
            user.print(names.stream().map(name -> "{\"name\":\"" + name + "\"}").collect(joining(",", "[", "]")));
        } else {
            names.forEach(user::print);
        }
    }

    private static void add(UserTopic users, String name, String password, Invocation user)
            throws CommandException, IOException {
        if (!NAME.matcher(name).matches() || name.equals("ANONYMOUS")) {
            throw new CommandException(
                    "A user's name has up to 128 characters, with no space, colon, quote or backslash, and is "
                            + "not ANONYMOUS. Leave out \"User:\".");
        }
        if (password.length() < SHORTEST_PASSWORD
                || password.length() > LONGEST_PASSWORD
                || password.lines().count() > 1) {
            throw new CommandException(
                    "A password is one line of " + SHORTEST_PASSWORD + " to " + LONGEST_PASSWORD + " characters.");
        }
        boolean existed = users.names().contains(name);
        store(users, Act.of(existed ? "user.alter" : "user.add", name), PasswordHash.of(password), user);
        user.print((existed ? "Changed the password of User:" : "Added User:") + name + ".");
    }

    private static void remove(UserTopic users, String name, Invocation user) throws CommandException, IOException {
        if (!users.names().contains(name)) {
            throw new CommandException("There is no such user. See 'corvid user list'.");
        }
        store(users, Act.of("user.remove", name), null, user);
        user.print("Removed User:" + name + ".");
    }

    private static void store(UserTopic users, Act act, @Nullable String hash, Invocation user)
            throws CommandException {
        user.audited(act, intended -> {
            try {
                users.store(act.subject(), hash);
                return intended;
            } catch (IOException e) {
                throw new CommandException("The change may not have been stored: " + e.getMessage() + ".", e);
            }
        });
    }
}
