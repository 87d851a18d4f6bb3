package io.corvid.broker.engine;

import java.util.Map;
import kafka.network.RequestChannel.Request;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.jspecify.annotations.Nullable;

/**
 * Sees each request of a node with its principal and its outcome, on whichever socket server it arrived. This is the
 * place for authorization and audit. Calls overlap and may come on an event loop, so they must not block.
 *
 * <p>A request that a broker forwards shows there and again, with {@code isForwarded()}, on the controller.
 */
interface RequestObserver {
    /**
     * Called once for each request, before anything is sent.
     *
     * @param errors how often each error occurs in the outcome; empty for a Produce with {@code acks=0} that succeeded
     * @param response null if the client gets none
     */
    void answered(Request request, Map<Errors, Integer> errors, @Nullable AbstractResponse response);
}
