package io.corvid.platform.secret;

import static java.util.Comparator.comparing;

import io.corvid.credentials.Jaas;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;

/** Remembers secrets, to hide them in whatever is written. It is thread-safe. */
final class Redactor {
    /** Shorter ones occur in ordinary text, where hiding them would tell what they are. */
    private static final int SHORTEST = 6;

    /** The longest first, since one may be a part of another. */
    private final Set<String> secrets =
            new ConcurrentSkipListSet<>(comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    void remember(String secret) {
        // Kafka trims a value before it complains of it.
        Stream.of(secret.strip(), Jaas.escape(secret))
                .filter(form -> form.length() >= SHORTEST)
                .forEach(secrets::add);
    }

    String redact(String text) {
        String redacted = text;
        for (String secret : secrets) {
            redacted = redacted.replace(secret, "[hidden]");
        }
        return redacted;
    }
}
