package io.corvid.registry.rest;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.command.Invocation;
import io.corvid.registry.model.Subject;
import io.corvid.registry.rules.Acts;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A caller through the admin socket, whom the operating system has let in. */
record Operator(Invocation invocation) implements Caller {
    @Override
    public String principal() {
        return String.valueOf(sign(Acts.READ.on(Subject.TOP_LEVEL)).data().get("principal"));
    }

    @Override
    public List<Boolean> may(Operation operation, ResourceType type, List<String> resources) {
        return Collections.nCopies(resources.size(), true);
    }

    @Override
    public Act sign(Act act) {
        return invocation.sign(act);
    }

    @Override
    public CompletableFuture<AuditLog.Entry> announce(AuditLog audit, List<Act> acts) {
        return audit.beginEssential(acts);
    }
}
