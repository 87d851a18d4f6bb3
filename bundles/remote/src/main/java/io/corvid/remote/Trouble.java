package io.corvid.remote;

import static java.util.Objects.requireNonNullElse;

import io.corvid.credentials.node.ClientSettings;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;

/**
 * Why the cluster could not be asked.
 *
 * @param passes whether it may end with nobody's help
 */
record Trouble(String message, boolean passes) {
    private static final String SETTINGS = ClientSettings.PREFIX + "*";

    static Trouble of(Throwable failure, String servers) {
        if (failure instanceof IOException) {
            String message = String.valueOf(failure.getMessage());
            return new Trouble(message.replaceFirst("^this ", "This ") + ".", false);
        }
        if (failure instanceof RetriableException) {
            return new Trouble(
                    "No Kafka broker answers at " + servers + ". If one runs there, check " + ClientSettings.PREFIX
                            + ClientSettings.SERVERS + " and " + ClientSettings.PREFIX + "security.protocol.",
                    true);
        }
        if (failure instanceof AuthorizationException) {
            return new Trouble(
                    "The cluster does not let this node read its ACLs. Allow the principal of " + SETTINGS
                            + " to Describe the cluster.",
                    false);
        }
        String what = failure instanceof AuthenticationException
                ? "This node cannot log in at " + servers
                : "This node cannot be a client of " + servers;
        return new Trouble(what + ": " + reason(failure) + ". Check " + SETTINGS + ".", false);
    }

    /** Kafka wraps its errors several times, and quotes the part of a login that it cannot read. */
    private static String reason(Throwable failure) {
        if (Stream.of(failure.getStackTrace()).anyMatch(at -> at.getClassName().endsWith(".JaasConfig"))) {
            return "sasl.jaas.config is malformed";
        }
        Throwable cause = failure.getCause();
        return cause == null
                ? requireNonNullElse(failure.getMessage(), failure.toString()).replaceAll("\\.$", "")
                : reason(cause);
    }
}
