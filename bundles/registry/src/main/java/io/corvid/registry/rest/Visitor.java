package io.corvid.registry.rest;

import io.corvid.api.access.Operation;
import io.corvid.api.access.Permissions;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Ruling;
import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.credentials.node.Patience;
import io.corvid.registry.rules.Code;
import io.corvid.registry.rules.Refusal;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A caller over HTTP, for whom the node's authorizers are asked. */
record Visitor(String principal, InetAddress address, Permissions permissions) implements Caller {

    @Override
    public List<Boolean> may(Operation operation, ResourceType type, List<String> resources) {
        return Patience.decide(() -> permissions.decide(principal, address, operation, type, resources))
                .orElseThrow(() -> new Refusal(Code.TIMED_OUT, Patience.IN_VAIN))
                .stream()
                .map(Ruling::allows)
                .toList();
    }

    @Override
    public Act sign(Act act) {
        return act.by(principal, address.getHostAddress());
    }

    @Override
    public CompletableFuture<AuditLog.Entry> announce(AuditLog audit, List<Act> acts) {
        return audit.begin(acts);
    }
}
