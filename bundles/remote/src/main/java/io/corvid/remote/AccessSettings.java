package io.corvid.remote;

import io.corvid.api.secret.Secrets;
import io.corvid.credentials.node.OwnRules;
import io.corvid.credentials.node.Privileged;
import java.io.IOException;
import java.util.Map;

/** What Kafka's own keys say about access, on a node that runs no Kafka. */
record AccessSettings(Map<String, String> kafka, String nodePrincipals, Secrets secrets) {
    private static final String AUTHORIZER = "authorizer.class.name";

    /** It may block. The exception's message is for the user. */
    Privileged privileged() throws IOException {
        if (OwnRules.isStrangersAuthorizer(kafka.getOrDefault(AUTHORIZER, "").strip())) {
            throw new IOException(AUTHORIZER + " names a class that only a broker can run, and this node has none. "
                    + "Use the feature acl or a plugin here");
        }
        try {
            return Privileged.parse(
                    secrets.resolve(Privileged.SUPER_USERS, kafka.getOrDefault(Privileged.SUPER_USERS, "")),
                    nodePrincipals);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
