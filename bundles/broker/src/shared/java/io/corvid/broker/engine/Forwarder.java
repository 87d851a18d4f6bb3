package io.corvid.broker.engine;

import io.corvid.broker.engine.cluster.ControllerLink;
import java.nio.ByteBuffer;
import kafka.network.RequestChannel.Request;
import kafka.server.ForwardingManager;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.RequestContext;
import scala.Function0;
import scala.Function1;
import scala.Option;
import scala.runtime.BoxedUnit;

/**
 * Kafka's way to the controller, watched by the auditor. The node's own requests go in no envelope, which would name
 * their principal, and on plaintext that is anybody's.
 */
abstract class Forwarder implements ForwardingManager {
    private final ForwardingManager kafka;
    private final Oversight oversight;
    private final ControllerLink controller;

    Forwarder(ForwardingManager kafka, Oversight oversight, ControllerLink controller) {
        this.kafka = kafka;
        this.oversight = oversight;
        this.controller = controller;
    }

    /** Kafka would send the bytes that came, which a request that has waited no longer has. */
    @Override
    public void forwardRequest(Request request, Function1<Option<AbstractResponse>, BoxedUnit> onResponse) {
        forwardRequest(request, Checkpoint.body(request), onResponse);
    }

    @Override
    public void forwardRequest(
            RequestContext request,
            ByteBuffer bytes,
            long createdNanos,
            AbstractRequest body,
            Function0<String> description,
            Function1<Option<AbstractResponse>, BoxedUnit> onResponse) {
        oversight.auditor().forwarded(request, body);
        if (oversight.callers().isThisNode(request)) {
            controller.relay(body).thenAccept(response -> onResponse.apply(Option.apply(response)));
        } else {
            kafka.forwardRequest(request, bytes, createdNanos, body, description, onResponse);
        }
    }

    @Override
    public void close() {
        // The broker closes its own.
    }
}
