package io.corvid.broker.engine.audit;

import io.corvid.api.audit.Act;
import io.corvid.broker.engine.access.Callers;
import java.util.function.Supplier;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;

/** Puts on an act who did it, from where, and in which cluster. */
public record Witness(Callers callers, Supplier<String> cluster) {
    public Act sign(Act act, AuthorizableRequestContext request) {
        return sign(
                act, callers.of(request).principal(), request.clientAddress().getHostAddress());
    }

    public Act sign(Act act, String principal, String client) {
        return act.by(principal, client).with("cluster", cluster.get());
    }
}
