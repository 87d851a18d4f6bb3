package io.corvid.console.web;

import io.corvid.api.http.HttpResponse;
import io.corvid.credentials.Causes;
import io.corvid.transfer.cluster.ClusterException;
import java.util.Map;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownServerException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Ends a request with a status, and with the cause and the remedy for the user. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    public Problem(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    public static Problem malformed(String message) {
        return new Problem(400, message);
    }

    public static Problem forbidden(String message) {
        return new Problem(403, message);
    }

    public static Problem missing(String message) {
        return new Problem(404, message);
    }

    public static Problem conflict(String message) {
        return new Problem(409, message);
    }

    /** What was asked for may or may not have been done. */
    public static Problem unavailable(String message) {
        return new Problem(503, message);
    }

    /** Kafka's own words where it has refused, and otherwise why it could not be asked. */
    public static Problem of(Exception failure) {
        if (failure instanceof Problem problem) {
            return problem;
        }
        if (failure instanceof ClusterException cluster) {
            String cause = Causes.of(cluster) + ".";
            if (cluster.is(UnknownTopicOrPartitionException.class) || cluster.is(GroupIdNotFoundException.class)) {
                return missing(cause);
            }
            if (cluster.is(TopicExistsException.class) || cluster.is(GroupNotEmptyException.class)) {
                return conflict(cause);
            }
            if (!cluster.isUnanswered()
                    && cluster.is(ApiException.class)
                    && !cluster.is(UnknownServerException.class)) {
                return malformed(
                        cluster.is(ClusterAuthorizationException.class) ? sentence(cluster.getMessage()) : cause);
            }
        }
        return unavailable(sentence(String.valueOf(failure.getMessage())));
    }

    public static String sentence(String message) {
        return message.replaceFirst("^the ", "The ").replaceFirst("\\.?$", ".");
    }

    public int status() {
        return status;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    public HttpResponse response() {
        return Json.response(status, Map.of("error", getMessage()));
    }
}
