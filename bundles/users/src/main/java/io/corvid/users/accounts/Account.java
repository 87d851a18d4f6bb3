package io.corvid.users.accounts;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A user of the HTTP listeners. The checks throw an {@link IllegalArgumentException} with a message for the user.
 *
 * @param hasPassword if not, they log in with a certificate or a Kerberos ticket
 */
public record Account(String name, boolean hasPassword, List<Grant> grants) {
    /**
     * A colon ends the name in HTTP's Basic scheme. The others could forge a line, or a name that looks like another.
     */
    private static final Pattern NAME_WITH_PASSWORD = Pattern.compile("(?!ANONYMOUS$)[^:\"\\\\\\p{C}\\p{Z}]{1,128}");

    private static final Pattern NAME = Pattern.compile("(?!ANONYMOUS$|User:)[^\\p{C}\\p{Zl}\\p{Zp}]{1,1024}");
    private static final int SHORTEST_PASSWORD = 8;
    private static final int LONGEST_PASSWORD = 1024;
    private static final int MOST_GRANTS = 50;

    public String principal() {
        return "User:" + name;
    }

    /** The grants as users write them. */
    public List<String> roles() {
        return grants.stream().map(Grant::toString).toList();
    }

    /** Systems differ in how they compose the same letters. */
    public static String normalized(String typed) {
        return Normalizer.normalize(typed, Normalizer.Form.NFC);
    }

    public static void checkPassword(String name, String password) {
        if (!NAME_WITH_PASSWORD.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "A user's name has up to 128 characters, with no space, colon, quote or backslash, and is "
                            + "not ANONYMOUS. Leave out \"User:\".");
        }
        if (password.length() < SHORTEST_PASSWORD
                || password.length() > LONGEST_PASSWORD
                || password.lines().count() > 1) {
            throw new IllegalArgumentException(
                    "A password is one line of " + SHORTEST_PASSWORD + " to " + LONGEST_PASSWORD + " characters.");
        }
    }

    public static void checkGrants(String name, List<Grant> grants) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "A user's name is one line of up to 1,024 characters, and is not ANONYMOUS. Leave out \"User:\".");
        }
        if (grants.size() > MOST_GRANTS) {
            throw new IllegalArgumentException("A user has up to " + MOST_GRANTS + " roles. Give one more patterns.");
        }
    }
}
