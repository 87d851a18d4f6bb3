package io.corvid.connect.secret;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values that each placeholder has had, any of which a connector may still hold. It is thread-safe. */
final class SecretHistory {
    private static final int VALUES_REMEMBERED = 100;

    /** The newest last. */
    private final Map<String, List<String>> byPlaceholder = new ConcurrentHashMap<>();

    void remember(String placeholder, String secret) {
        byPlaceholder.merge(
                placeholder,
                List.of(secret),
                (known, added) -> known.contains(secret)
                        ? known
                        : Stream.concat(known.stream().skip(known.size() / VALUES_REMEMBERED), added.stream())
                                .toList());
    }

    /** Turns what these placeholders and escaped ones have been resolved to back into them, wherever it stands. */
    UnaryOperator<String> reversal(Set<String> placeholders, Collection<String> escaped) {
        Map<String, String> written =
                new TreeMap<>(comparing(String::length).reversed().thenComparing(text -> text));
        placeholders.forEach(placeholder -> byPlaceholder.getOrDefault(placeholder, List.of()).stream()
                .filter(secret -> secret.length() >= ClearPasswords.SHORTEST)
                .forEach(secret -> written.put(secret, placeholder)));
        escaped.forEach(text -> written.put(text.substring(1), text));
        // Connect may have put some back already, and a secret may occur in a placeholder's text.
        Pattern any = Pattern.compile(Stream.of(placeholders, escaped, written.keySet())
                .flatMap(Collection::stream)
                .map(Pattern::quote)
                .collect(joining("|")));
        return text -> any.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(written.getOrDefault(found.group(), found.group())));
    }
}
