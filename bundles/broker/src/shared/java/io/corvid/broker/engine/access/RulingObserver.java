package io.corvid.broker.engine.access;

import io.corvid.api.access.Ruling;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;

/** Hears each answer that Kafka is given. Calls may come on an event loop. */
public interface RulingObserver {
    /** The action's resource is named {@code *} for "at least one of this type". */
    void ruled(AuthorizableRequestContext request, Action action, Ruling ruling);
}
