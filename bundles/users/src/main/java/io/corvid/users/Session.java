package io.corvid.users;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A session as it is stored, under the hash of its token: {@code 1 END STAMP NAME}. The 1 is the version of this
 * format.
 *
 * @param stamp what the user's password and roles must still come to
 */
record Session(long endMillis, String stamp, String name) {
    private static final Pattern FORM = Pattern.compile("1 (\\d{1,18}) (\\S+) (.+)");

    static Optional<Session> parse(@Nullable String stored) {
        Matcher parts = FORM.matcher(requireNonNullElse(stored, ""));
        return parts.matches()
                ? Optional.of(new Session(Long.parseLong(parts.group(1)), parts.group(2), parts.group(3)))
                : Optional.empty();
    }

    String format() {
        return "1 " + endMillis + " " + stamp + " " + name;
    }
}
