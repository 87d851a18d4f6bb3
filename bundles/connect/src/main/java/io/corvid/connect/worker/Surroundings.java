package io.corvid.connect.worker;

import io.corvid.api.access.Permissions;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.http.Passwords;
import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import io.corvid.credentials.http.ListenerSettings;

/**
 * What a worker needs of its node.
 *
 * @param settings the keys under {@code corvid.connect.}
 */
public record Surroundings(
        ListenerSettings settings,
        ClusterAccess cluster,
        Permissions permissions,
        AuditLog audit,
        Passwords passwords) {
    Node node() {
        return settings.node();
    }

    Secrets secrets() {
        return settings.secrets();
    }
}
