package io.corvid.authorizer.restricted.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.credentials.guards.MirroredAccess;
import java.net.InetAddress;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MirroredPolicyTest {
    private static final String POLICY = """
            version: 1
            rules:
              root:
                effect: allow
                operations: all
                resources: ["topic:*", "group:*", cluster]
                principals: User:root
            fences:
              cards:
                topics: cards
                except: {principals: User:root}
            """;

    private static String verdict(String policy, boolean writable, String user, String operation, String resource) {
        MirroredAccess scope = new MirroredAccess(policy, Map.of("a.cards", "cards"), Set.of("billing"), writable);
        String[] parts = resource.split(":");
        AccessRequest request = AccessRequest.of(
                "User:" + user,
                InetAddress.getLoopbackAddress(),
                Operation.parse(operation).orElseThrow(),
                ResourceType.parse(parts[0]).orElseThrow(),
                parts[1]);
        return new MirroredPolicy("a", scope)
                .decide(request, Instant.EPOCH)
                .verdict()
                .name();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            root, read,  topic:a.cards,         false, ALLOW
            root, write, topic:a.cards,         false, ABSTAIN
            root, write, topic:a.cards,         true,  ALLOW
            eve,  read,  topic:a.cards,         false, DENY
            eve,  read,  topic:cards,           false, ABSTAIN
            root, read,  topic:local,           true,  ABSTAIN
            root, read,  group:billing,         false, ALLOW
            root, read,  group:local,           false, ABSTAIN
            root, alter, cluster:kafka-cluster, true,  ABSTAIN
            """)
    void theSourcesPolicyReachesOnlyWhatIsMirrored(
            String user, String operation, String resource, boolean writable, String expected) {
        assertThat(verdict(POLICY, writable, user, operation, resource)).isEqualTo(expected);
    }

    @Test
    void aPolicyOfALaterReleaseDeniesItsTopicsAndNoOthers() {
        assertThat(verdict("version: 2", false, "root", "read", "topic:a.cards"))
                .isEqualTo("DENY");
        assertThat(verdict("version: 2", false, "root", "read", "topic:local")).isEqualTo("ABSTAIN");
    }
}
