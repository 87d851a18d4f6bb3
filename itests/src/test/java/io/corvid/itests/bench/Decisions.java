package io.corvid.itests.bench;

import static java.util.stream.Collectors.toMap;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Decision.Verdict;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.cluster.Acl;
import io.corvid.authorizer.acl.AclIndex;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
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
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.metadata.authorizer.StandardAcl;
import org.apache.kafka.metadata.authorizer.StandardAuthorizer;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * One decision among 100,000 ACLs, by {@code acl} and by Kafka's StandardAuthorizer. Each of 1,000 teams has a prefix
 * and 49 topics, for which there are 100 rules, a tenth of them denials. Half of the questions are about a team's own
 * topics.
 */
@State(Scope.Thread)
public class Decisions {
    private static final int TEAMS = 1000;
    private static final int TOPICS = 49;
    private static final int QUESTIONS = 4096;

    private final Metrics metrics = new Metrics();
    private final StandardAuthorizer kafka = new StandardAuthorizer();
    private final List<Question> questions = new ArrayList<>();
    private AclIndex index;
    private int next;

    private record Rule(
            boolean allows,
            String principal,
            String host,
            Operation operation,
            ResourceType resourceType,
            String resource,
            boolean isPrefix)
            implements Acl {
        Rule(boolean allows, int team, Operation operation, String topic) {
            this(allows, "User:team" + team, "*", operation, ResourceType.TOPIC, topic, topic.endsWith("."));
        }

        StandardAcl standard() {
            return new StandardAcl(
                    TOPIC,
                    resource,
                    isPrefix ? PatternType.PREFIXED : PatternType.LITERAL,
                    principal,
                    host,
                    AclOperation.valueOf(operation.name()),
                    allows ? AclPermissionType.ALLOW : AclPermissionType.DENY);
        }
    }

    private record Question(AccessRequest ours, AccessRequest any, RequestContext context, List<Action> actions) {}

    @Setup
    public void load() {
        Random random = new Random(1);
        List<Rule> rules = new ArrayList<>();
        for (int team = 0; team < TEAMS; team++) {
            rules.add(new Rule(true, team, Operation.WRITE, prefix(team)));
            rules.add(new Rule(true, team, Operation.READ, prefix(team)));
            for (int topic = 0; topic < TOPICS; topic++) {
                rules.add(new Rule(true, random.nextInt(TEAMS), Operation.READ, prefix(team) + topic));
                rules.add(new Rule(topic % 5 > 0, random.nextInt(TEAMS), Operation.WRITE, prefix(team) + topic));
            }
        }
        index = new AclIndex(List.copyOf(rules), false);
        kafka.configure(Map.of());
        Plugin.wrapInstance(kafka, metrics, "authorizer");
        kafka.loadSnapshot(rules.stream().collect(toMap(rule -> Uuid.randomUuid(), Rule::standard)));
        kafka.completeInitialLoad();
        for (int i = 0; i < QUESTIONS; i++) {
            int team = random.nextInt(TEAMS);
            questions.add(question(team, prefix(i % 2 == 0 ? team : random.nextInt(TEAMS)) + random.nextInt(TOPICS)));
        }
        assertThat(questions)
                .allMatch(question -> (index.decide(question.ours()).verdict() == Verdict.ALLOW)
                        == (kafka.authorize(question.context(), question.actions())
                                        .get(0)
                                == AuthorizationResult.ALLOWED));
    }

    private static String prefix(int team) {
        return "team" + team + ".events.";
    }

    private static Question question(int team, String topic) {
        InetAddress address = InetAddress.getLoopbackAddress();
        KafkaPrincipal principal = new KafkaPrincipal("User", "team" + team);
        return new Question(
                AccessRequest.of(principal.toString(), address, Operation.WRITE, ResourceType.TOPIC, topic),
                AccessRequest.ofAny(principal.toString(), address, Operation.WRITE, ResourceType.TOPIC),
                new RequestContext(
                        new RequestHeader(ApiKeys.PRODUCE, (short) 9, "bench", 1),
                        "connection",
                        address,
                        principal,
                        new ListenerName("SSL"),
                        SecurityProtocol.SSL,
                        ClientInformation.EMPTY,
                        false),
                // Kafka is spared its log of denials.
                List.of(new Action(
                        AclOperation.WRITE, new ResourcePattern(TOPIC, topic, PatternType.LITERAL), 1, false, false)));
    }

    private Question next() {
        next = (next + 1) % QUESTIONS;
        return questions.get(next);
    }

    @Benchmark
    public Object corvid() {
        return index.decide(next().ours());
    }

    @Benchmark
    public Object kafka() {
        Question question = next();
        return kafka.authorize(question.context(), question.actions());
    }

    @Benchmark
    public Object corvidAny() {
        return index.decide(next().any());
    }

    @Benchmark
    public Object kafkaAny() {
        return kafka.authorizeByResourceType(next().context(), AclOperation.WRITE, TOPIC);
    }
}
