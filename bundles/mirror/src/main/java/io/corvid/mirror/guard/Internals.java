package io.corvid.mirror.guard;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.credentials.guards.DocumentSettings;
import io.corvid.credentials.guards.Guards;
import io.corvid.mirror.cluster.Route;
import io.corvid.transfer.guard.AuditedWork;
import io.corvid.transfer.guard.ClusterGuards;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Changes what only Corvid's own services may change on the target. A node of that cluster does it as itself. From
 * anywhere else it takes the mirror's credentials, which the target must then count among its nodes.
 */
public record Internals(Route route, Supplier<Optional<OwnNode>> node, AuditLog audit) {
    /** This node, if it belongs to the target. */
    Optional<OwnNode> onTarget() throws IOException {
        Optional<OwnNode> own = node.get();
        return own.isPresent()
                        && own.get().access().clusterId().equals(route.target().id())
                ? own
                : Optional.empty();
    }

    /** Null takes the policies off. */
    void assign(String topic, @Nullable String policies) throws IOException {
        Act act = ClusterGuards.assignment(topic, policies);
        Optional<OwnNode> own = onTarget();
        audited(List.of(act), () -> {
            if (own.isPresent()) {
                own.get().policies().assign(topic, policies);
            } else {
                new ClusterGuards(route.target()).assign(topic, policies);
            }
        });
    }

    void write(String document, String text, Guards present, Act act) throws IOException {
        Optional<OwnNode> own = onTarget();
        audited(List.of(act), () -> {
            if (own.isPresent()) {
                own.get().documents().write(document, text);
            } else {
                new ClusterGuards(route.target())
                        .configure(DocumentSettings.replacement(document, text, present.settings()));
            }
        });
    }

    void audited(List<Act> acts, AuditedWork.Work work) throws IOException {
        String flow = route.settings().name();
        new AuditedWork(
                        audit,
                        route.target(),
                        act -> act.by(AuditLog.NODE, "mirror").with("flow", flow))
                .run(acts, work);
    }
}
