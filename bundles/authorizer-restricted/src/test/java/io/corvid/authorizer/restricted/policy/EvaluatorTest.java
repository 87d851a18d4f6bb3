package io.corvid.authorizer.restricted.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Decision;
import io.corvid.api.access.Decision.Verdict;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Instant;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluatorTest {
    private static final Instant NOW = Instant.parse("2027-01-15T00:00:00Z");
    private static final String POLICY = """
            version: 1
            groups:
              payments: [User:alice, "User:CN=bob,O=Bank"]
              robots: ["User:svc-*"]
            roles:
              reader:
                - operations: read
                  resources: [topic:pay.*, group:pay-*]
            rules:
              office:
                effect: allow
                roles: reader
                groups: [payments, robots]
                networks: [10.0.0.0/24, "2001:db8::/32"]
              guest-wifi:
                effect: deny
                operations: all
                resources: ["topic:*"]
                principals: "*"
                networks: 10.0.0.128/25
              january:
                effect: allow
                operations: write
                resources: topic:ledger
                principals: User:temp
                valid-from: 2027-01-01T03:00:00+03:00
                valid-until: 2027-02-01T00:00:00Z
              admins:
                effect: allow
                operations: all
                resources: ["topic:*", cluster]
                principals: User:root
            """;
    private static final String FENCE = """
            fences:
              cards:
                topics: pay.cards*
                except: {principals: User:alice}
            """;

    private static Decision decide(
            String policy, String principal, String address, String operation, String resource, Instant now)
            throws Exception {
        String[] parts = resource.split(":");
        InetAddress from = InetAddress.getByName(address);
        Operation asked = Operation.parse(operation).orElseThrow();
        ResourceType type = ResourceType.parse(parts[0]).orElseThrow();
        return new Evaluator(Policy.parse(policy))
                .decide(
                        parts.length == 1
                                ? AccessRequest.ofAny(principal, from, asked, type)
                                : AccessRequest.of(principal, from, asked, type, parts[1]),
                        now);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            User:alice         | 10.0.0.127  | read     | topic:pay.in | ALLOW
            User:alice         | 10.0.0.128  | read     | topic:pay.in | DENY
            User:alice         | 10.0.1.1    | read     | topic:pay.in | ABSTAIN
            User:alice         | 2001:db8::7 | read     | group:pay-1  | ALLOW
            User:alice         | 2001:db9::7 | read     | group:pay-1  | ABSTAIN
            User:alice         | 10.0.0.1    | describe | topic:pay.in | ALLOW
            User:alice         | 10.0.0.1    | write    | topic:pay.in | ABSTAIN
            User:alice         | 10.0.0.1    | read     | topic:payin  | ABSTAIN
            User:CN=bob,O=Bank | 10.0.0.1    | read     | topic:pay.in | ALLOW
            User:svc-7         | 10.0.0.1    | read     | topic:pay.in | ALLOW
            User:Alice         | 10.0.0.1    | read     | topic:pay.in | ABSTAIN
            User:temp          | 10.0.0.1    | write    | topic        | ALLOW
            User:temp          | 10.0.0.200  | write    | topic        | DENY
            User:alice         | 10.0.0.1    | write    | topic        | ABSTAIN
            """)
    void denyBeatsAllowWithinNetworksGroupsAndRoles(
            String principal, String address, String operation, String resource, Verdict verdict) throws Exception {
        assertThat(decide(POLICY, principal, address, operation, resource, NOW).verdict())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "2026-12-31T23:59:59Z, ABSTAIN",
        "2027-01-01T00:00:00Z, ALLOW",
        "2027-01-31T23:59:59Z, ALLOW",
        "2027-02-01T00:00:00Z, ABSTAIN"
    })
    void aRuleHoldsFromItsStartUntilItsEnd(Instant now, Verdict verdict) throws Exception {
        assertThat(decide(POLICY, "User:temp", "10.0.0.1", "write", "topic:ledger", now)
                        .verdict())
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "User:root, read, topic:pay.cards, DENY",
        "User:root, write, topic:pay.cards.eu, DENY",
        "User:root, cluster-action, cluster:kafka-cluster, DENY",
        "User:root, create-tokens, user:alice, DENY",
        "User:root, alter-configs, topic:pay.cards, ALLOW",
        "User:root, read, topic:pay.in, ALLOW",
        "User:alice, read, topic:pay.cards, ALLOW",
        "User:alice, write, topic:pay.cards, ABSTAIN"
    })
    void aFenceClosesRecordsAndTheWaysRoundButGrantsNothing(
            String principal, String operation, String resource, Verdict verdict) throws Exception {
        assertThat(decide(POLICY + FENCE, principal, "10.0.0.1", operation, resource, NOW)
                        .verdict())
                .isEqualTo(verdict);
    }

    @Test
    void aDecisionNamesItsRuleAndRole() throws Exception {
        assertThat(decide(POLICY, "User:alice", "10.0.0.1", "read", "topic:pay.in", NOW)
                        .rule())
                .isEqualTo("rule \"office\" on line 10, role \"reader\"");
    }

    @Property(seed = "1")
    void aNetworkHoldsTheAddressesThatShareItsFirstBits(@ForAll int base, @ForAll int other, @ForAll byte length)
            throws UnknownHostException {
        int bits = Math.floorMod(length, 33);
        int mask = (int) (-1L << (32 - bits));
        int near = base ^ (other >>> Math.floorMod(other, 32));

        Network network = Network.parse(address(base & mask).getHostAddress() + "/" + bits);

        assertThat(network.contains(address(near))).isEqualTo((near & mask) == (base & mask));
    }

    private static InetAddress address(int bits) throws UnknownHostException {
        return InetAddress.getByAddress(ByteBuffer.allocate(4).putInt(bits).array());
    }
}
