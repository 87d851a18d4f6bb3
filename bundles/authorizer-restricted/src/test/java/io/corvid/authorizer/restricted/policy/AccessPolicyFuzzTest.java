package io.corvid.authorizer.restricted.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Decision;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.fuzzing.Budget;
import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A text is refused with one of its lines, or is a policy that decides. It is the same policy with a comment in front
 * and with the line ends of Windows.
 */
class AccessPolicyFuzzTest implements FuzzTarget {
    private static final String BLOCKS = """
            version: 1
            groups:
              team: ["User:CN=alice,O=Bank", User:pay-*, 'Role:a']
            roles:
              consumer:
                - operations: [read, describe-configs]
                  resources: [topic:pay.*, "group:\\u0061\\x62\\U00000063", cluster]
            rules:
              one: # a comment
                effect: allow
                groups: team
                roles: [consumer]
                networks: [127.0.0.0/9, "2001:db8::/32"]
                valid-from: 2020-01-31 18:00 +03
                valid-until: 2030-01-31T18:00:00.5Z
            """;
    private static final String FLOW = """
            %YAML 1.2
            ---
            {version: !!str 1, rules: {no: &a {effect: deny, principals: "*", operations: all, resources: "topic:*"}},
             fences: {cards: {topics: [pay.cards], except: {principals: [User:olga]}}}}
            """;

    @Override
    public List<Input> seeds() {
        return List.of(
                Input.of(BLOCKS), Input.of(FLOW), Input.of("version: >-\n  1\ngroups:\n  ? a\n  : |-\n    User:b\n"));
    }

    @Override
    public void check(Input input) throws Exception {
        String text = input.text();
        Optional<Policy> parsed = new Budget((1 << 20) + 8000L * text.length()).spendOn(() -> parseOrNameALine(text));
        if (parsed.isEmpty()) {
            return;
        }
        Policy policy = parsed.get();

        assertThat(Difference.between(policy, Policy.parse("# saved\r\n" + text.replaceAll("\r?\n", "\r\n"))))
                .isEmpty();
        AccessRequest request = AccessRequest.of(
                "User:pay-1", InetAddress.getLoopbackAddress(), Operation.READ, ResourceType.TOPIC, "pay.cards");
        Decision decision = new Evaluator(policy).decide(request, Instant.parse("2027-01-01T00:00:00Z"));
        if (decision.verdict() == Decision.Verdict.ALLOW) {
            assertThat(policy.rules().values()).anyMatch(Policy.Rule::allows);
        }
    }

    private static Optional<Policy> parseOrNameALine(String text) {
        try {
            return Optional.of(Policy.parse(text));
        } catch (PolicyException e) {
            long line = Long.parseLong(e.getMessage().split("[ :]", 3)[1]);
            assertThat(line).as(e.getMessage()).isBetween(1L, text.lines().count() + 1);
            return Optional.empty();
        }
    }
}
