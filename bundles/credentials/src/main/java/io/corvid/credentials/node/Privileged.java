package io.corvid.credentials.node;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
import java.util.stream.Stream;

/**
 * The principals that are not treated like everyone else.
 *
 * @param superUsers no authorizer is asked about them
 * @param nodes they may touch Corvid's internal topics and settings
 */
public record Privileged(Set<String> superUsers, Set<String> nodes) {
    public static final String SUPER_USERS = "super.users";

    /**
     * With no {@code nodes}, every super user counts as a node.
     *
     * @throws IllegalArgumentException with a message for the user, if either list is malformed
     */
    public static Privileged parse(String superUsers, String nodes) {
        Set<String> unchecked = principals(SUPER_USERS, superUsers);
        return new Privileged(unchecked, nodes.isBlank() ? unchecked : principals("corvid.node.principals", nodes));
    }

    private static Set<String> principals(String key, String list) {
        Set<String> principals = Stream.of(list.split(";", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .collect(toSet());
        for (String principal : principals) {
            if (!principal.contains(":")) {
                throw new IllegalArgumentException(key + " has \"" + principal
                        + "\". Write each principal as User:NAME, with semicolons between them");
            }
        }
        return principals;
    }
}
