package io.corvid.broker.engine;

import io.corvid.api.access.AccessControl;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.secret.Secrets;
import io.corvid.kafka.KafkaRuntime;
import java.util.Map;

/**
 * What the engine gets from the rest of the node.
 *
 * @param nodePrincipals the value of {@code corvid.node.principals}
 * @param settings the core's own, among which are those under {@code corvid.client.} and those of TLS
 */
public record Surroundings(
        KafkaRuntime kafka,
        AccessControl access,
        AuditLog audit,
        Secrets secrets,
        Publications publications,

        String nodePrincipals,
        Map<String, ?> settings) {
    /** Leaves out the settings, which may be secret. */
    @Override
    public String toString() {
        return "Surroundings";
    }
}
