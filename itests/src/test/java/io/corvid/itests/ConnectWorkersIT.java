package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.AuditTrail;
import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Connect;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Pipeline;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.StockKafka;
import io.corvid.itests.support.User;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Workers on nodes that have no broker, alone and in a group. */
@Tag("slow")
class ConnectWorkersIT {
    private static final User CONNECTORS = new User("connectors");

    private static AclBinding all(User user, ResourceType type, String prefix) {
        return new AclBinding(
                new ResourcePattern(type, prefix, PatternType.PREFIXED),
                new AccessControlEntry(user.principal(), "*", AclOperation.ALL, AclPermissionType.ALLOW));
    }

    /** It reaches the broker with the same certificate as the broker has. */
    private static Node workerOf(Node broker) {
        Node worker = new Node()
                .set("corvid.features", "connect,acl")
                .set("corvid.client.bootstrap.servers", broker.properties().address("SSL"))
                .set("corvid.client.security.protocol", "SSL");
        Certificates.SERVER
                .settings()
                .forEach((key, value) ->
                        worker.set("corvid.client." + key, value).set("corvid.connect." + key, value));
        return worker;
    }

    @Test
    void aForwardedRequestIsTheCallersAndConnectorsAreNotTheNode() {
        try (Node leader = User.guardedNode("broker,acl,connect")
                        .set("super.users", "User:ANONYMOUS;User:CN=broker")
                        .set("inter.broker.listener.name", "SSL");
                Node follower = workerOf(leader)) {
            Map<String, String> file = new HashMap<>(CONNECTORS.certificates().settings());
            file.putAll(Map.of("scheduled.rebalance.max.delay.ms", "0", "exactly.once.source.support", "enabled"));
            List.of(leader, follower).forEach(node -> Connect.workerFile(node, file));
            Connect first = Connect.securelyOn(leader).as(User.ALICE);
            Connect second = Connect.securelyOn(follower).as(User.ALICE);
            leader.start()
                    .clients()
                    .grant(
                            all(CONNECTORS, ResourceType.GROUP, "connect-"),
                            all(CONNECTORS, ResourceType.TRANSACTIONAL_ID, "corvid-connect-"),
                            all(CONNECTORS, ResourceType.TOPIC, "corvid-connect-offsets"),
                            all(CONNECTORS, ResourceType.TOPIC, "test-"),
                            all(User.ALICE, ResourceType.TOPIC, "connector:test-"));
            follower.start();

            // Kafka spreads these over both workers, which so also hand in tasks and ask for fencing.
            Pipeline lines = Pipeline.through(leader.clients().topic()).startOn(second);
            Pipeline others = Pipeline.through(leader.clients().topic()).startOn(second);
            lines.write("one").await("one");
            others.write("two").await("two");
            assertThat(first.api().get("/connectors?expand=status").body())
                    .contains(
                            first.api().url().replace("https://", ""),
                            second.api().url().replace("https://", ""));

            String path = "/connectors/" + lines.sourceName();
            second.as(User.EVE).api().delete(path).assertRefused(403, "User:CN=eve");
            second.api()
                    .withHeader("X-Corvid-Caller", "1.a.b.0.c.d")
                    .delete(path)
                    .assertRefused(403, "not signed by a worker");
            new AuditTrail(leader)
                    .await(lines.sourceName(), List.of("principal"), "connector.create success User:CN=alice");
            new AuditTrail(follower)
                    .await(lines.sourceName(), List.of("principal"), "connector.delete denied User:CN=eve");

            Pipeline closed = Pipeline.through(leader.clients().create("payroll"));
            second.create("test-closed", closed.sink());
            assertThat(second.awaitTask("test-closed", "FAILED").get("trace").asText())
                    .contains("TopicAuthorizationException");
            String nodesKey = Certificates.SERVER.keystore().toString();
            second.offer(
                            "test-borrowed",
                            closed.with("consumer.override.ssl.keystore.location", nodesKey)
                                    .sink())
                    .assertRefused(400, "a file of the node's");

            follower.stop();
            lines.write("three").await("one", "three");
            others.write("four").await("two", "four");
        }
    }

    @Test
    void theWorkerThatActsDecidesByItsOwnAuthorizers() {
        try (Node leader = User.guardedNode("broker,acl,connect");
                Node open = new Node()
                        .set("corvid.features", "connect")
                        .set(
                                "corvid.client.bootstrap.servers",
                                leader.properties().address("PLAINTEXT"))) {
            Certificates.SERVER.settings().forEach((key, value) -> open.set("corvid.connect." + key, value));
            Connect.securelyOn(leader);
            Connect eve = Connect.securelyOn(open).as(User.EVE);
            leader.start();
            open.start();

            Poll.eventually()
                    .untilAsserted(
                            () -> eve.offer("sneaked", Pipeline.through("any").source())
                                    .assertRefused(403, "User:CN=eve", "CREATE"));
            leader.awaitEvent("connector.create", "sneaked", "User:CN=eve", "denied");
            assertThat(eve.api().get("/connectors").ok()).isEmpty();
        }
    }

    @Test
    void aStockWorkersFileServesAClusterOfStockKafka() {
        ServerProperties properties = new ServerProperties().staticQuorumOfOne();
        String servers = properties.address("PLAINTEXT");
        try (StockKafka kafka = new StockKafka(StockKafka.CURRENT, properties)
                        .format(Uuid.randomUuid().toString())
                        .launch();
                Node worker = new Node()
                        .set("corvid.features", "connect")
                        .set("corvid.client.bootstrap.servers", servers)
                        .set("corvid.secrets.network.allowed", "env:DB_*")
                        .withEnvironment("DB_LOGIN", "from-the-environment")) {
            Connect connect = Connect.on(worker);
            Connect.workerFile(
                    worker,
                    Map.of(
                            "bootstrap.servers", servers,
                            "group.id", "connect-cluster",
                            "config.storage.topic", "connect-configs",
                            "offset.storage.topic", "connect-offsets",
                            "status.storage.topic", "connect-status",
                            "config.providers", "env",
                            "config.providers.env.class",
                                    "org.apache.kafka.common.config.provider.EnvVarConfigProvider"));
            worker.start();

            Pipeline lines = Pipeline.through(kafka.clients().topic()).with("login", "${env:DB_LOGIN}");
            lines.startOn(connect).write("{url}").await("db://reader:from-the-environment@host");
            connect.offer("nosy", lines.with("login", "${env:HOME}").source())
                    .assertRefused(400, "corvid.secrets.network.allowed");
            assertThat(kafka.clients().values("connect-configs").toString())
                    .contains("${env:DB_LOGIN}")
                    .doesNotContain("from-the-environment");

            worker.stop().start();
            lines.write("again").await("db://reader:from-the-environment@host", "again");
        }
    }
}
