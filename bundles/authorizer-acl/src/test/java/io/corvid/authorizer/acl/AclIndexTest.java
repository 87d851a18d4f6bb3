package io.corvid.authorizer.acl;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Decision.Verdict;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.cluster.Acl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.internals.Plugin;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.network.ClientInformation;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.utils.SecurityUtils;
import org.apache.kafka.metadata.authorizer.StandardAcl;
import org.apache.kafka.metadata.authorizer.StandardAuthorizer;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import org.junit.jupiter.api.Test;

/** Random ACLs over few names, so that they overlap, beside Kafka's own authorizer. */
class AclIndexTest {
    private static final List<String> PRINCIPALS = List.of("User:alice", "User:bob", "Group:alice");
    private static final List<String> HOSTS = List.of("10.0.0.1", "10.0.0.2", "0:0:0:0:0:0:0:1");
    private static final List<ResourceType> TYPES = List.of(ResourceType.TOPIC, ResourceType.GROUP);
    private static final List<Operation> OPERATIONS = List.of(
            Operation.READ,
            Operation.WRITE,
            Operation.DELETE,
            Operation.ALTER,
            Operation.DESCRIBE,
            Operation.ALTER_CONFIGS,
            Operation.DESCRIBE_CONFIGS,
            Operation.CREATE);

    /** Rules use up to three of a, b and *. So every class of names has a member here. */
    private static final List<String> NAMES =
            names("ab*", 3).flatMap(name -> Stream.of(name, name + "z")).toList();

    private record Rule(
            boolean allows,
            String principal,
            String host,
            Operation operation,
            ResourceType resourceType,
            String resource,
            boolean isPrefix)
            implements Acl {}

    private static Stream<String> names(String letters, int length) {
        return length == 0
                ? Stream.of("")
                : Stream.concat(
                        Stream.of(""),
                        names(letters, length - 1)
                                .flatMap(rest -> letters.chars().mapToObj(letter -> (char) letter + rest)));
    }

    private static <T> T pick(Random random, List<T> values) {
        return values.get(random.nextInt(values.size()));
    }

    private static List<Acl> rules(Random random) {
        List<String> resources = names("ab*", 3).filter(name -> !name.isEmpty()).toList();
        return Stream.<Acl>generate(() -> new Rule(
                        random.nextInt(3) > 0,
                        random.nextInt(4) == 0 ? "User:*" : pick(random, PRINCIPALS),
                        random.nextBoolean() ? "*" : pick(random, HOSTS),
                        random.nextInt(4) == 0 ? Operation.ALL : pick(random, OPERATIONS),
                        pick(random, TYPES),
                        random.nextInt(20) == 0 ? "*" : pick(random, resources),
                        random.nextBoolean()))
                .limit(random.nextInt(80))
                .distinct()
                .toList();
    }

    private static AccessRequest any(Random random) throws UnknownHostException {
        return AccessRequest.ofAny(
                pick(random, PRINCIPALS),
                InetAddress.getByName(pick(random, HOSTS)),
                pick(random, OPERATIONS),
                pick(random, TYPES));
    }

    private static AccessRequest on(AccessRequest any, String name) {
        return AccessRequest.of(any.principal(), any.address(), any.operation(), any.resourceType(), name);
    }

    private static org.apache.kafka.common.resource.ResourceType kafkas(ResourceType type) {
        return org.apache.kafka.common.resource.ResourceType.valueOf(type.name());
    }

    private static StandardAuthorizer standard(List<Acl> rules, boolean allowEveryone, Metrics metrics) {
        StandardAuthorizer kafka = new StandardAuthorizer();
        kafka.configure(Map.of("allow.everyone.if.no.acl.found", allowEveryone));
        Plugin.wrapInstance(kafka, metrics, "authorizer");
        rules.forEach(rule -> kafka.addAcl(
                Uuid.randomUuid(),
                new StandardAcl(
                        kafkas(rule.resourceType()),
                        rule.resource(),
                        rule.isPrefix() ? PatternType.PREFIXED : PatternType.LITERAL,
                        rule.principal(),
                        rule.host(),
                        AclOperation.valueOf(rule.operation().name()),
                        rule.allows() ? AclPermissionType.ALLOW : AclPermissionType.DENY)));
        kafka.completeInitialLoad();
        return kafka;
    }

    private static RequestContext context(AccessRequest request) {
        return new RequestContext(
                new RequestHeader(ApiKeys.METADATA, (short) 1, "test", 1),
                "connection",
                request.address(),
                SecurityUtils.parseKafkaPrincipal(request.principal()),
                new ListenerName("PLAINTEXT"),
                SecurityProtocol.PLAINTEXT,
                ClientInformation.EMPTY,
                false);
    }

    private static boolean kafkaAllows(StandardAuthorizer kafka, AccessRequest request) {
        ResourcePattern resource = new ResourcePattern(
                kafkas(request.resourceType()), request.resource().orElseThrow(), PatternType.LITERAL);
        Action action = new Action(AclOperation.valueOf(request.operation().name()), resource, 1, false, false);
        return kafka.authorize(context(request), List.of(action)).get(0) == AuthorizationResult.ALLOWED;
    }

    /** Kafka's documented rules, word for word and with no index. */
    private static Verdict documented(List<Acl> rules, boolean allowEveryone, AccessRequest request) {
        String name = request.resource().orElseThrow();
        List<Acl> onResource = rules.stream()
                .filter(rule -> rule.resourceType().equals(request.resourceType()))
                .filter(rule -> rule.isPrefix()
                        ? name.startsWith(rule.resource())
                        : List.of(name, "*").contains(rule.resource()))
                .toList();
        Map<Boolean, Set<String>> operations = onResource.stream()
                .filter(rule -> List.of(request.principal(), "User:*").contains(rule.principal()))
                .filter(rule -> List.of(request.address().getHostAddress(), "*").contains(rule.host()))
                .collect(Collectors.partitioningBy(
                        Acl::allows, Collectors.mapping(rule -> rule.operation().name(), toSet())));
        String asked = request.operation().name();
        String implying = Map.of("DESCRIBE", "|READ|WRITE|DELETE|ALTER", "DESCRIBE_CONFIGS", "|ALTER_CONFIGS")
                .getOrDefault(asked, "");
        if (operations.get(false).stream().anyMatch(operation -> operation.matches("ALL|" + asked))) {
            return Verdict.DENY;
        }
        boolean allowed =
                operations.get(true).stream().anyMatch(operation -> operation.matches("ALL|" + asked + implying));
        return allowed || (onResource.isEmpty() && allowEveryone) ? Verdict.ALLOW : Verdict.ABSTAIN;
    }

    @Property(seed = "1", tries = 300)
    void itDecidesAsKafkaDoesAndDocuments(@ForAll long seed, @ForAll boolean allowEveryone) throws IOException {
        Random random = new Random(seed);
        List<Acl> rules = rules(random);
        AclIndex index = new AclIndex(rules, allowEveryone);
        try (Metrics metrics = new Metrics();
                StandardAuthorizer kafka = standard(rules, allowEveryone, metrics)) {
            for (int i = 0; i < 200; i++) {
                AccessRequest request = on(any(random), pick(random, NAMES));

                Verdict verdict = index.decide(request).verdict();

                assertThat(verdict)
                        .as("%s under %s", request, rules)
                        .isEqualTo(documented(rules, allowEveryone, request));
                if (!request.resource().orElseThrow().matches("\\*.+")) {
                    assertThat(verdict == Verdict.ALLOW)
                            .as("Kafka on %s under %s", request, rules)
                            .isEqualTo(kafkaAllows(kafka, request));
                }
            }
        }
    }

    /** The one place where Kafka's code departs from its documents on a named resource. */
    @Test
    void aDenyOnEveryNameAlsoHoldsForNamesThatStartWithAStar() throws IOException {
        List<Acl> rules = List.of(new Rule(false, "User:eve", "*", Operation.ALL, ResourceType.GROUP, "*", false));
        AccessRequest request = AccessRequest.of(
                "User:eve", InetAddress.getLoopbackAddress(), Operation.READ, ResourceType.GROUP, "*mine");
        try (Metrics metrics = new Metrics();
                StandardAuthorizer kafka = standard(rules, true, metrics)) {
            assertThat(kafkaAllows(kafka, request)).isTrue();
        }

        assertThat(new AclIndex(rules, true).decide(request).verdict()).isEqualTo(Verdict.DENY);
    }

    /** That is its documented meaning. Kafka's code tries one made-up name instead, and ignores implied rights. */
    @Property(seed = "2", tries = 300)
    void anyIsAllowedExactlyIfSomeNameIs(@ForAll long seed, @ForAll boolean allowEveryone) throws IOException {
        Random random = new Random(seed);
        List<Acl> rules = rules(random);
        AclIndex index = new AclIndex(rules, allowEveryone);
        for (int i = 0; i < 20; i++) {
            AccessRequest any = any(random);

            boolean allowed = index.decide(any).verdict() == Verdict.ALLOW;

            assertThat(allowed)
                    .as("%s under %s", any, rules)
                    .isEqualTo(NAMES.stream()
                            .anyMatch(name -> documented(rules, allowEveryone, on(any, name)) == Verdict.ALLOW));
        }
    }

    @Test
    void aDecisionNamesItsAcl() {
        Acl rule = new Rule(false, "User:eve", "*", Operation.ALL, ResourceType.TOPIC, "pay", true);
        AccessRequest request = AccessRequest.of(
                "User:eve", InetAddress.getLoopbackAddress(), Operation.READ, ResourceType.TOPIC, "payroll");

        assertThat(new AclIndex(List.of(rule), true).decide(request).rule())
                .isEqualTo("ACL DENY User:eve from * ALL on TOPIC PREFIXED pay");
    }
}
