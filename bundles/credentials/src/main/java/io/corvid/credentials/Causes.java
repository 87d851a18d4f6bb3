package io.corvid.credentials;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Puts a failure of Kafka or Connect, which wrap their errors several times, into one line. */
public final class Causes {
    private static final int DEEPEST = 20;

    private Causes() {}

    /** The failure and what caused it, the root last. */
    public static List<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST)
                .toList();
    }

    /** The message of the root cause, with no full stop. */
    public static String of(Throwable failure) {
        List<Throwable> chain = chain(failure);
        Throwable root = chain.get(chain.size() - 1);
        // Kafka quotes the part of a login that it cannot read.
        if (Stream.of(root.getStackTrace()).anyMatch(at -> at.getClassName().endsWith(".JaasConfig"))) {
            return "sasl.jaas.config is malformed";
        }
        return requireNonNullElse(root.getMessage(), root.toString())
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll("\\.$", "");
    }
}
