package io.corvid.registry.store;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** Tells what went wrong with the topic. */
final class Troubles {
    private static final List<Class<? extends RuntimeException>> LASTING = List.of(
            UnusableTopicException.class,
            AuthenticationException.class,
            AuthorizationException.class,
            ConfigException.class,
            PolicyViolationException.class,
            RecordTooLargeException.class,
            UnsupportedVersionException.class);

    private Troubles() {}

    /** Whether trying again is of no use. */
    static boolean lasts(Throwable failure) {
        return causes(failure).anyMatch(cause -> LASTING.stream().anyMatch(kind -> kind.isInstance(cause)));
    }

    static String describe(String topic, Throwable failure) {
        Throwable root = causes(failure).reduce((outer, inner) -> inner).orElse(failure);
        String why = root.getMessage() == null ? "the cluster did not answer in time" : root.getMessage();
        return "The topic " + topic
                + (root instanceof UnusableTopicException
                        ? " " + why
                        : " cannot be used: " + why.replaceFirst("\\.?$", "."));
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }
}
