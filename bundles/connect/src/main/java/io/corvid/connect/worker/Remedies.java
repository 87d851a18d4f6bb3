package io.corvid.connect.worker;

import io.corvid.api.health.Health;
import io.corvid.credentials.Causes;
import java.io.IOException;
import java.util.List;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;

/** Tells the operator why the worker does not run, and what to do. */
public final class Remedies {
    private static final String RETRY = " The worker keeps trying.";

    private Remedies() {}

    public static Health of(Throwable failure) {
        if (failure instanceof PluginSwaps.Outdated) {
            return Health.starting("The worker starts again, with new plugins");
        }
        // Ours are written for the user.
        if (failure instanceof IOException) {
            return Health.failed(String.valueOf(failure.getMessage()).replaceFirst("\\.?$", ".") + RETRY);
        }
        return Health.failed(Causes.of(failure) + ". " + remedy(Causes.chain(failure)) + RETRY);
    }

    private static String remedy(List<Throwable> causes) {
        if (causes.stream().anyMatch(AuthorizationException.class::isInstance)) {
            return "Give the worker's principal the rights on its group and topics that docs/connect.md lists. On a "
                    + "listener with no login it joins its group as User:ANONYMOUS.";
        }
        if (causes.stream().anyMatch(AuthenticationException.class::isInstance)) {
            return "Check the credentials in the file corvid.connect.config.";
        }
        if (causes.stream().anyMatch(TimeoutException.class::isInstance)) {
            return "The cluster does not answer: check that it runs, and the bootstrap.servers and security.protocol "
                    + "in the file corvid.connect.config.";
        }
        return "Check the file corvid.connect.config; server.log has more.";
    }
}
