package io.corvid.broker.engine;

import java.util.Map;
import java.util.function.Supplier;
import kafka.network.RequestChannel.Request;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.RequestContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs who asked for what and how it ended, without the bodies that Kafka's request log holds. */
final class OutcomeLog {
    private static final Logger LOG = LoggerFactory.getLogger("io.corvid.broker.requests");

    private OutcomeLog() {}

    static void log(Request request, Supplier<Map<Errors, Integer>> errors) {
        if (LOG.isDebugEnabled()) {
            RequestContext context = request.context();
            LOG.debug(
                    "{}{} by {} from {} on {}: {}, in thread {}",
                    request.isForwarded() ? "Forwarded " : "",
                    request.header().apiKey(),
                    context.principal.toString().replaceAll("\\p{Cc}", "?"),
                    context.clientAddress.getHostAddress(),
                    context.listenerName.value(),
                    errors.get(),
                    Thread.currentThread().getName());
        }
    }
}
