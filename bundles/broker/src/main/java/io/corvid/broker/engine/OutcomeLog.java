package io.corvid.broker.engine;

import java.util.Map;
import kafka.network.RequestChannel.Request;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.RequestContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs who asked for what and how it ended, without the bodies that Kafka's request log holds. */
final class OutcomeLog implements RequestObserver {
    private static final Logger LOG = LoggerFactory.getLogger("io.corvid.broker.requests");

    @Override
    public void answered(Request request, Map<Errors, Integer> errors, @Nullable AbstractResponse response) {
        if (LOG.isDebugEnabled()) {
            RequestContext context = request.context();
            LOG.debug(
                    "{}{} by {} from {} on {}: {}, in thread {}",
                    request.isForwarded() ? "Forwarded " : "",
                    request.header().apiKey(),
                    context.principal.toString().replaceAll("\\p{Cc}", "?"),
                    context.clientAddress.getHostAddress(),
                    context.listenerName.value(),
                    errors,
                    Thread.currentThread().getName());
        }
    }
}
