package io.corvid.broker.engine;

import java.util.Set;
import kafka.network.RequestChannel.Request;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.RequestContext;

/** What only one of the cores does on the request path. */
interface Additions {
    Additions NONE = new Additions() {};

    /** May change a response on its way out. */
    default void amend(RequestContext request, AbstractResponse response) {}

    default void unanswered(RequestContext request, Set<Errors> errors) {}

    /** The handlers have done with the request's bytes. */
    default void handled(Request request) {}

    default void parked() {}

    default void unparked(int requests, boolean inVain) {}
}
