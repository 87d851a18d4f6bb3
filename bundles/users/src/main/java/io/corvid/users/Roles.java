package io.corvid.users;

import static java.util.stream.Collectors.joining;

import io.corvid.users.accounts.Grant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A user's roles as they are stored: the line {@code 1 ID}, and a line for each grant. The 1 is the version of this
 * format.
 *
 * @param id tells the user from an earlier one of the same name
 */
record Roles(String id, List<Grant> grants) {
    private static final String FORMAT = "1 ";

    /** What is in another format, or has a role of a later release, gives no right. */
    static Optional<Roles> parse(@Nullable String stored) {
        List<String> lines = stored == null ? List.of() : stored.lines().toList();
        try {
            return lines.stream()
                    .findFirst()
                    .filter(first -> first.startsWith(FORMAT))
                    .map(first -> new Roles(
                            first.substring(FORMAT.length()),
                            lines.stream().skip(1).map(Grant::parse).toList()));
        } catch (IllegalArgumentException unknownRole) {
            return Optional.empty();
        }
    }

    String format() {
        return grants.stream().map(grant -> "\n" + grant).collect(joining("", FORMAT + id, ""));
    }
}
