package io.corvid.s3.archive.record;

import io.corvid.s3.archive.format.Survey;
import io.corvid.transfer.guard.ClusterGuards;
import java.time.Duration;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * What an archive keeps, and how soon.
 *
 * @param topics a regular expression for whole names
 * @param flushMs how long a record waits for others to share its object, and how often the rest is surveyed
 */
public record Definition(String topics, long flushMs) {
    public static final long USUAL_FLUSH_MS = 30_000;

    /** Throws an {@link IllegalArgumentException} with a message for the user. */
    public Definition {
        selector(topics);
        if (flushMs < 100 || flushMs > Duration.ofDays(1).toMillis()) {
            throw new IllegalArgumentException("the flush interval must be between 100 ms and a day");
        }
    }

    /** Throws an {@link IllegalArgumentException} with a message for the user. */
    public static Predicate<String> selector(String pattern) {
        try {
            return Pattern.compile(pattern).asMatchPredicate();
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "\"" + pattern + "\" is no regular expression (" + e.getDescription()
                            + "). Write .* for all topics, and a|b for two",
                    e);
        }
    }

    /** A cluster's own topics are no use to another, and schemas are kept in any case. */
    public Predicate<String> wanted(Survey.@Nullable Registry registry) {
        String schemas = registry == null ? ClusterGuards.USUAL_SCHEMAS : registry.topic();
        return selector(topics).and(name -> !name.startsWith("__") && !name.equals(schemas));
    }
}
