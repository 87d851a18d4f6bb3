package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Cluster;
import io.corvid.itests.support.Curl;
import io.corvid.itests.support.Kdc;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.SteadyLoad;
import io.corvid.itests.support.Vault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * Three nodes with mutual TLS and Kerberos on every listener. Their certificates are from Vault and last under a
 * minute, their tickets less, and their files hold no password.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class SecureClusterIT {
    private static final String MARK = "planted";
    private static final List<String> SECRETS = new ArrayList<>(List.of(MARK, "hvs."));
    private static final Map<Node, Integer> PEER_PORTS = new HashMap<>();
    private static Cluster cluster;
    private static Clients clients;

    @BeforeAll
    static void start() {
        Vault.SHARED.put("open/cluster", Map.of("tokens", MARK + "-tokens"));
        cluster = new Cluster(Network.NETTY);
        for (Node node : cluster.nodes()) {
            SECRETS.add(Vault.SHARED.enrol(node, Vault.SHARED.secureAddress(), Map.of()));
            PEER_PORTS.put(node, Ports.free());
            node.withEnvironment(
                            "KRB5_CONFIG",
                            Kdc.SHARED.configuration(Duration.ofSeconds(25)).toString())
                    .set("corvid.profiles", "mtls,kerberos,vault,audit")
                    .set("corvid.features", "broker,acl")
                    .set("super.users", "User:kafka;User:CN=node;User:admin")
                    .set("corvid.node.principals", "User:kafka;User:CN=node")
                    .set("corvid.kerberos.keytab", Kdc.SHARED.services())
                    .set("corvid.kerberos.principal", "kafka/localhost@" + Kdc.REALM)
                    .set("sasl.kerberos.min.time.before.relogin", 1000)
                    .set("sasl.kerberos.ticket.renew.window.factor", 0.5)
                    .set("corvid.vault.pki.role", "node")
                    .set("corvid.vault.pki.common.name", "node")
                    .set("corvid.vault.pki.alt.names", "localhost")
                    .set("corvid.vault.pki.ip.sans", "127.0.0.1")
                    .set("corvid.vault.pki.ttl", "45s")
                    .set("corvid.tls.reload.delay.ms", 300)
                    .set("corvid.peer.listener", "https://127.0.0.1:" + PEER_PORTS.get(node))
                    .set("delegation.token.secret.key", "${vault:secret/open/cluster:tokens}");
        }
        cluster.start();
        clients = cluster.clients()
                .with(Certificates.CLIENT.settings())
                .with(Kdc.SHARED.client("admin"))
                .with("security.protocol", "SASL_SSL");
    }

    @AfterAll
    static void noSecretIsAnywhere() {
        try (Cluster closing = cluster) {
            String[] secrets = SECRETS.toArray(String[]::new);

            closing.nodes().forEach(node -> node.assertHasNoTraceOf(secrets));
        }
    }

    private static List<String> serials() {
        return cluster.nodes().stream()
                .flatMap(node -> Stream.of(
                        node.properties().port("PLAINTEXT"),
                        node.properties().port("CONTROLLER"),
                        PEER_PORTS.get(node)))
                .map(Certificates.CLIENT::serialAt)
                .toList();
    }

    private static void awaitNewCertificates() {
        List<String> before = serials();
        Poll.eventually().pollInterval(Duration.ofSeconds(2)).until(() -> Collections.disjoint(serials(), before));
    }

    @Test
    @Order(1)
    void certificatesAreRotatedUnderLoadWithNoFailedRequest() {
        String topic = clients.topic(3, 3, Map.of());
        SteadyLoad load = new SteadyLoad(
                clients.with("retries", 0)
                        .with("enable.idempotence", false)
                        .with("max.in.flight.requests.per.connection", 1),
                topic);
        load.awaitProgress();

        awaitNewCertificates();

        load.awaitProgress();
        load.assertNothingLostOrRepeated();
    }

    /** The other nodes must connect anew, by when their first tickets and certificates have ended. */
    @Test
    @Order(2)
    void aReplacedCoreRejoinsAfterTicketsAndCertificatesHaveExpired() {
        String topic = clients.topic(3, 3, Map.of());
        SteadyLoad load = new SteadyLoad(clients, topic);
        awaitNewCertificates();

        cluster.node(2)
                .cli("bundle", "install", Archive.shared().bundle("broker"))
                .assertSucceeded();

        Poll.eventually()
                .until(() ->
                        clients
                                .admin(admin ->
                                        admin.describeTopics(List.of(topic)).allTopicNames())
                                .get(topic)
                                .partitions()
                                .stream()
                                .allMatch(partition -> partition.isr().size() == 3));
        load.assertNothingLostOrRepeated();
    }

    @Test
    @Order(3)
    void aUserOfOneNodeIsOneOfAll() {
        cluster.node(1).cliTyping(MARK + "-password\n", "user", "add", "dora").assertSucceeded();

        Poll.eventually()
                .untilAsserted(() -> assertThat(Curl.run(
                                        Map.of(),
                                        "--user",
                                        "dora:" + MARK + "-password",
                                        "http://127.0.0.1:" + cluster.node(3).httpPort() + "/other")
                                .out())
                        .contains("Nothing is served"));
        assertThat(cluster.node(3).http("/other").statusCode()).isEqualTo(401);
        cluster.node(3)
                .cli("config", "set", "corvid.audit.http.token=in-clear")
                .assertFailedWith("allows no password in clear");
    }

    @Test
    @Order(4)
    void onlyNodesMayAskANode() {
        Result asked = Curl.run(
                Map.of(),
                "--cert",
                Certificates.CLIENT.certificateFile(),
                "--key",
                Certificates.CLIENT.keyFile(),
                "--data",
                "{}",
                "https://127.0.0.1:" + PEER_PORTS.get(cluster.node(1)) + "/v1/audit/search");

        assertThat(asked.out()).startsWith("User:CN=client is not in this node's");
        cluster.node(1).awaitEvent("access.denied", "NOT_A_NODE");
    }

    @Test
    @Order(5)
    void aSearchOfTheClusterNamesTheNodeThatDidNotReply() {
        Object[] search = {"audit", "search", "--cluster", "--type", "node.start"};
        Poll.eventually()
                .untilAsserted(() -> assertThat(
                                cluster.node(1).cli(search).assertSucceeded().out())
                        .hasLineCount(3)
                        .contains("node 1", "node 2", "node 3"));

        cluster.node(3).close();

        Result partial = cluster.node(2)
                .cli(List.of(search), "--json")
                .assertFailedWith("Node 3 did not reply", "refuses connections");
        assertThat(partial.out())
                .hasLineCount(2)
                .contains(cluster.node(1)
                        .events("--type", "node.start")
                        .get(0)
                        .get("id")
                        .asText());
    }
}
