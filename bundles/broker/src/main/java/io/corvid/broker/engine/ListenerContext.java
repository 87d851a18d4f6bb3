package io.corvid.broker.engine;

import io.corvid.broker.engine.audit.UsageAuditor;
import kafka.network.SocketServer;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.network.metrics.RequestChannelMetrics;

/**
 * What the connections of one listener share.
 *
 * @param mayRunOnLoop false if a request would call a stranger's code, which may block
 */
record ListenerContext(
        ListenerName name,
        SecurityProtocol protocol,
        boolean interBroker,
        boolean mayRunOnLoop,
        Principals principals,
        HandlerQueue handlers,
        UsageAuditor usage,
        SocketServer kafkaSockets) {

    RequestChannelMetrics metrics() {
        return kafkaSockets.dataPlaneRequestChannel().metrics();
    }
}
