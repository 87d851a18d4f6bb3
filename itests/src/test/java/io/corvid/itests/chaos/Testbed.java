package io.corvid.itests.chaos;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Collector;
import io.corvid.itests.support.Payloads;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Unchecked;
import io.corvid.itests.support.User;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.ElectionNotNeededException;
import org.apache.kafka.common.resource.ResourceType;

/** Three nodes on mutual TLS, with the topics, rules and policies that the load expects. */
final class Testbed {
    static final User OPERATOR = new User("operator");

    /** For numbered records. Eve may only see it. */
    static final String PLAIN = "plain";

    static final String TRANSACTIONS = "transactions";

    /** An ACL lets Eve write here, and on Corvid the access policy forbids it. */
    static final String FENCED = "fenced";

    static final Map<String, Integer> PARTITIONS = new TreeMap<>(Map.of(PLAIN, 6, TRANSACTIONS, 3, FENCED, 3));

    private static final List<Integer> IDS = List.of(1, 2, 3);

    final Lan lan = new Lan(IDS);
    final Collector collector = new Collector(Lan.CLIENTS);
    final List<Host> hosts;
    final Admin admin;

    private final List<String> watched = new ArrayList<>(PARTITIONS.keySet());
    private int schemaId;

    Testbed(boolean stock, History history) {
        hosts = IDS.stream()
                .map(id -> stock ? new StockHost(id) : new CorvidHost(id, collector, history))
                .toList();
        admin = Admin.create(as(OPERATOR).settings());
    }

    /** The usual 30 s of waiting for a silent broker would hide how soon the cluster itself recovers. */
    Clients as(User user) {
        String servers =
                hosts.stream().map(host -> host.properties.address("SSL")).collect(joining(","));
        return Clients.tls(servers, user.certificates())
                .with("request.timeout.ms", 5000)
                .with("socket.connection.setup.timeout.ms", 2000)
                .with("socket.connection.setup.timeout.max.ms", 2000)
                .with("enable.metrics.push", false);
    }

    /** None, if it is stock Kafka. */
    List<CorvidHost> corvids() {
        return hosts.stream()
                .filter(CorvidHost.class::isInstance)
                .map(CorvidHost.class::cast)
                .toList();
    }

    void start() {
        collector.start();
        String voters = hosts.stream()
                .map(host -> host.id + "@" + host.properties.address("CONTROLLER"))
                .collect(joining(","));
        String clusterId = Uuid.randomUuid().toString();
        for (Host host : hosts) {
            host.properties.set("controller.quorum.voters", voters);
            host.format(clusterId);
            host.launch();
        }
        awaitHosts(Host::isReady);
        Poll.eventually()
                .ignoreExceptions()
                .until(() -> admin.describeCluster().nodes().get().size() == IDS.size());
        assertThat(get(admin.describeFeatures().featureMetadata())
                        .finalizedFeatures()
                        .get("transaction.version")
                        .maxVersionLevel())
                .isEqualTo((short) 2);
        createTopicsAndRules();
        if (!corvids().isEmpty()) {
            setPolicies(corvids().get(0));
        }
        awaitWhole();
        watched.add("__transaction_state");
    }

    private void createTopicsAndRules() {
        get(admin.createTopics(PARTITIONS.entrySet().stream()
                        .map(topic -> new NewTopic(topic.getKey(), topic.getValue(), (short) IDS.size()))
                        .toList())
                .all());
        get(admin.createAcls(List.of(
                        User.ALICE.may(AclOperation.ALL, "*"),
                        User.ALICE.may(AclOperation.ALL, ResourceType.TRANSACTIONAL_ID, "*"),
                        User.EVE.may(AclOperation.DESCRIBE, PLAIN),
                        User.EVE.may(corvids().isEmpty() ? AclOperation.DESCRIBE : AclOperation.WRITE, FENCED)))
                .all());
    }

    private void setPolicies(CorvidHost host) {
        Path policy = Unchecked.get(() -> Files.writeString(
                Project.scratch("policy").resolve("policy.yaml"), """
                version: 1
                rules:
                  not-eve:
                    effect: deny
                    principals: ["%s"]
                    operations: [write]
                    resources: [topic:%s]
                """.formatted(User.EVE.principal(), FENCED)));
        // It refuses until every node has told the others that it runs Corvid.
        Poll.eventually()
                .untilAsserted(() -> host.node.cli("access", "apply", policy).assertSucceeded());
        for (String topic : List.of(PLAIN, TRANSACTIONS)) {
            schemaId = host.registry.register(topic + "-value", Payloads.AVRO);
            host.node.cli("policy", "set", topic, "schema").assertSucceeded();
        }
        watched.add("_schemas");
    }

    byte[] framed(byte[] payload) {
        return Payloads.framed(schemaId, payload);
    }

    static List<TopicPartition> partitions(String topic) {
        return IntStream.range(0, PARTITIONS.get(topic))
                .mapToObj(index -> new TopicPartition(topic, index))
                .toList();
    }

    static List<TopicPartition> allPartitions() {
        return PARTITIONS.keySet().stream()
                .flatMap(topic -> partitions(topic).stream())
                .toList();
    }

    Host activeController() {
        return host(get(admin.describeMetadataQuorum().quorumInfo()).leaderId());
    }

    Host leaderOf(TopicPartition partition) {
        return host(get(admin.describeTopics(List.of(partition.topic())).allTopicNames())
                .get(partition.topic())
                .partitions()
                .get(partition.partition())
                .leader()
                .id());
    }

    Host host(int id) {
        return hosts.get(id - 1);
    }

    List<Host> except(Host one) {
        return hosts.stream().filter(host -> host != one).toList();
    }

    /** Waits until every node is ready, and knows every replica to be in sync. */
    void awaitWhole() {
        awaitHosts(host -> host.isReady() && host.seesInSync(watched));
    }

    private void awaitHosts(Predicate<Host> condition) {
        Poll.eventually().pollInterval(Duration.ofMillis(250)).until(() -> {
            hosts.forEach(host -> assertThat(host.process().isAlive())
                    .as(() -> host + " has ended: " + host.process().output())
                    .isTrue());
            return hosts.stream().allMatch(condition);
        });
    }

    /** Kafka does so only every five minutes, and a node that leads nothing is not missed. */
    void restoreLeaders() {
        Poll.eventually()
                .pollInterval(Duration.ofMillis(250))
                .ignoreExceptions()
                .until(
                        () -> admin
                                .electLeaders(ElectionType.PREFERRED, Set.copyOf(allPartitions()))
                                .partitions()
                                .get()
                                .values()
                                .stream()
                                .flatMap(Optional::stream)
                                .allMatch(ElectionNotNeededException.class::isInstance));
    }

    static <T> T get(KafkaFuture<T> result) {
        return Unchecked.get(result::get);
    }
}
