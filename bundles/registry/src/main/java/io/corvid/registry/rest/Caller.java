package io.corvid.registry.rest;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Who asks, and what they may do. */
interface Caller {
    String principal();

    /** Whether they may, for each resource in order. */
    List<Boolean> may(Operation operation, ResourceType type, List<String> resources);

    Act sign(Act act);

    /** Writes down what they are about to change. */
    CompletableFuture<AuditLog.Entry> announce(AuditLog audit, List<Act> acts);
}
