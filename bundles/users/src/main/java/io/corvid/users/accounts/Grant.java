package io.corvid.users.accounts;

import static java.util.stream.Collectors.joining;

import io.corvid.api.access.NamePattern;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A role, for the names that match any of the patterns. With no pattern it holds for the whole cluster. */
public record Grant(Role role, List<NamePattern> names) {
    private static final Pattern PATTERN = Pattern.compile("\\P{C}{1,255}");
    private static final int MOST_PATTERNS = 100;

    public Grant {
        names = names.contains(NamePattern.of("*")) ? List.of() : List.copyOf(names);
    }

    /**
     * Reads {@code operator} or {@code operator:team-*,shared}.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static Grant parse(String text) {
        String[] parts = text.split(":", 2);
        Role role = Stream.of(Role.values())
                .filter(each -> each.label().equalsIgnoreCase(parts[0].strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no such role. The roles are "
                        + Stream.of(Role.values()).map(Role::label).collect(joining(", ")) + "."));
        List<String> patterns = parts.length == 1
                ? List.of()
                : Stream.of(parts[1].split(",", -1))
                        .map(String::strip)
                        .distinct()
                        .toList();
        if (patterns.size() > MOST_PATTERNS || !patterns.stream().allMatch(PATTERN.asMatchPredicate())) {
            throw new IllegalArgumentException("After the colon of a role come up to " + MOST_PATTERNS
                    + " patterns, with commas between them and none empty, as in operator:team-*,shared.");
        }
        return new Grant(role, patterns.stream().map(NamePattern::of).toList());
    }

    public boolean isLimited() {
        return !names.isEmpty();
    }

    public boolean covers(String name) {
        return !isLimited() || names.stream().anyMatch(pattern -> pattern.matches(name));
    }

    /** What {@link #parse} reads. */
    @Override
    public String toString() {
        return isLimited()
                ? names.stream().map(NamePattern::toString).collect(joining(",", role.label() + ":", ""))
                : role.label();
    }
}
