package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.support.AuditTrail;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.admin.AbortTransactionSpec;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.FeatureUpdate;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UpdateFeaturesOptions;
import org.apache.kafka.clients.admin.UserScramCredentialDeletion;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionReplica;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.token.delegation.DelegationToken;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each kind of change gives one event, with what really happened. */
class AuditEventsIT {
    private static final String SECRET = "planted-secret";
    private static Node node;
    private static Clients admin;
    private static AuditTrail trail;

    @BeforeAll
    static void start() {
        node = User.guardedNode("broker,acl,audit-log");
        node.properties().listener("SASL", "SASL_PLAINTEXT");
        node.set("corvid.system.id", "payments")
                .set("super.users", "User:ANONYMOUS;User:root")
                .set("delegation.token.secret.key", SECRET)
                .set("sasl.enabled.mechanisms", "PLAIN")
                .set(
                        "listener.name.sasl.plain.sasl.jaas.config",
                        "org.apache.kafka.common.security.plain.PlainLoginModule required user_root=\"root\";")
                .start();
        admin = node.clients();
        trail = new AuditTrail(node);
    }

    @AfterAll
    static void noSecretWasWrittenAndTheProviderHasEverything() throws IOException {
        try (Node closing = node) {
            closing.stop();
        }
        assertThat(Program.run(
                                "grep",
                                "-rl",
                                SECRET,
                                node.data().resolve("audit"),
                                node.data().resolve("logs"))
                        .out())
                .isEmpty();
        assertThat(node.log("audit.jsonl"))
                .isEqualTo(node.cli("audit", "search", "--json").out());
        assertThat(node.events()).last().asString().contains("\"node.stop\"", "admin-socket");
        node.cli("audit", "verify").assertSucceeded();
    }

    private static void fails(Function<Admin, KafkaFuture<?>> call) {
        assertThatThrownBy(() -> admin.admin(client -> call.apply(client).thenApply(result -> result)))
                .hasRootCauseInstanceOf(ApiException.class);
    }

    @Test
    void anEventIsACloudEventThatIsOnDiskBeforeTheResponse() {
        try (Wire wire = Wire.to(node, "PLAINTEXT")) {
            wire.create("cloud");
        }
        assertThat(Program.run(
                                "grep",
                                "-rc",
                                "\"subject\":\"cloud\"",
                                node.data().resolve("audit/journal"))
                        .out())
                .endsWith(":1\n");

        JsonNode event = node.events("--resource", "cloud").get(0);
        assertThat(event.toString())
                .contains(
                        "\"specversion\":\"1.0\"",
                        "\"source\":\"payments\"",
                        "\"principal\":\"User:ANONYMOUS\",\"client\":\"127.0.0.1\"",
                        "\"node\":1");
        assertThat(event.at("/data/cluster").asText())
                .isEqualTo(admin.admin(client -> client.describeCluster().clusterId()));
    }

    @Test
    void aTopicsLife() {
        String topic = admin.topic();
        TopicPartition first = new TopicPartition(topic, 0);
        admin.send(topic, List.of("a", "b"));
        admin.admin(client -> client.createPartitions(Map.of(topic, NewPartitions.increaseTo(2)))
                .all());
        admin.admin(client -> client.deleteRecords(Map.of(first, RecordsToDelete.beforeOffset(1)))
                .all());
        admin.admin(client -> client.alterPartitionReassignments(
                        Map.of(first, Optional.of(new NewPartitionReassignment(List.of(1)))))
                .all());
        fails(client -> client.alterReplicaLogDirs(Map.of(new TopicPartitionReplica(topic, 0, 1), "/nowhere"))
                .all());
        admin.admin(client ->
                client.electLeaders(ElectionType.PREFERRED, Set.of(first)).partitions());
        Uuid id = admin.admin(client -> client.describeTopics(List.of(topic)).allTopicNames())
                .get(topic)
                .topicId();
        admin.admin(client ->
                client.deleteTopics(TopicCollection.ofTopicIds(List.of(id))).all());

        assertThat(trail.story(topic, "error", "old", "new", "startOffset"))
                .containsExactly(
                        "topic.create success",
                        "topic.grow success 1 2",
                        "records.delete success 1",
                        "partition.reassign success [1] [1]",
                        "replica.move failure LOG_DIR_NOT_FOUND",
                        "leader.elect failure ELECTION_NOT_NEEDED",
                        "topic.delete success");
    }

    @Test
    void aCreationThatWasAllowedAndThenFailedShowsBoth() {
        admin.create("taken");
        fails(client -> client.createTopics(List.of(
                        new NewTopic("taken", 1, (short) 1),
                        new NewTopic("wide", 1, (short) 3),
                        new NewTopic("fine", 1, (short) 1)))
                .all());
        admin.admin(client -> client.createTopics(
                        List.of(new NewTopic("trial", 1, (short) 1)), new CreateTopicsOptions().validateOnly(true))
                .all());
        admin.send("automatic", List.of("x"));

        assertThat(trail.story("taken", "authorization", "error"))
                .containsExactly("topic.create success allowed", "topic.create failure allowed TOPIC_ALREADY_EXISTS");
        assertThat(trail.story("wide", "authorization", "error"))
                .containsExactly("topic.create failure allowed INVALID_REPLICATION_FACTOR");
        assertThat(trail.story("fine")).containsExactly("topic.create success");
        assertThat(trail.story("trial")).isEmpty();
        Poll.eventually()
                .untilAsserted(() -> assertThat(trail.story("automatic", "principal"))
                        .startsWith("topic.create success User:ANONYMOUS"));
    }

    @Test
    void settingsShowOldAndNewButNoSecret() {
        String topic = admin.topic(1, 1, Map.of("retention.ms", "1000000"));
        admin.configure(ConfigResource.Type.TOPIC, topic, "retention.ms", "2000000");
        admin.configure(ConfigResource.Type.BROKER_LOGGER, "1", "kafka.request.logger", "ERROR");
        admin.configureBroker(
                "listener.name.sasl.plain.sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required user_root=\"root\" user_x=\"" + SECRET
                        + "\";");
        assertThatThrownBy(() -> admin.configureBroker("listener.name.ssl.ssl.key.password", SECRET))
                .hasRootCauseInstanceOf(InvalidRequestException.class);
        node.cli("config", "set", "corvid.plugin.ldap.password=" + SECRET).assertSucceeded();

        assertThat(trail.story(topic, "changes"))
                .endsWith("config.alter success {retention.ms:{old:1000000,new:2000000}}");
        List<String> expected = List.of(
                "config.alter success broker_logger {kafka.request.logger:{old:WARN,new:ERROR}}",
                "config.alter success broker {listener.name.sasl.plain.sasl.jaas.config:{old:null,new:[hidden]}}",
                "config.alter failure broker {listener.name.ssl.ssl.key.password:{old:null,new:[hidden]}}");
        Poll.eventually()
                .untilAsserted(() -> assertThat(trail.story("1", "resourceType", "changes"))
                        .filteredOn(line -> line.startsWith("config"))
                        .isEqualTo(expected));
        assertThat(trail.story("corvid.plugin.ldap.password", "changes"))
                .singleElement()
                .asString()
                .contains("new:[hidden]");
    }

    @Test
    void aFilterThatDeletesAclsIsAnEventForEach() {
        admin.grant(User.ALICE.may(AclOperation.READ, "guarded"), User.EVE.mayNot(AclOperation.READ, "guarded"));
        admin.admin(client -> client.deleteAcls(List.of(new AclBindingFilter(
                        new ResourcePatternFilter(ResourceType.ANY, "guarded", PatternType.ANY),
                        AccessControlEntryFilter.ANY)))
                .all());

        assertThat(trail.story("guarded", "acl/permission", "acl/principal"))
                .containsExactlyInAnyOrder(
                        "acl.create success ALLOW User:CN=alice",
                        "acl.create success DENY User:CN=eve",
                        "acl.delete success ALLOW User:CN=alice",
                        "acl.delete success DENY User:CN=eve");
    }

    @Test
    void groupsAndTheirOffsets() {
        TopicPartition partition = new TopicPartition(admin.topic(), 0);
        admin.admin(client -> client.alterConsumerGroupOffsets("billing", Map.of(partition, new OffsetAndMetadata(7)))
                .all());
        Poll.eventually()
                .untilAsserted(() -> assertThat(trail.story("billing", "latest"))
                        .contains("group.offsets.reset success {" + partition.topic() + ":{0:7}}"));

        admin.admin(client ->
                client.deleteConsumerGroupOffsets("billing", Set.of(partition)).all());
        admin.admin(client -> client.deleteConsumerGroups(List.of("billing")).all());
        fails(client -> client.deleteShareGroupOffsets("shared", Set.of(partition.topic()))
                .all());
        fails(client -> client.alterShareGroupOffsets("shared", Map.of(new TopicPartition("absent", 0), 1L))
                .all());

        assertThat(trail.story("billing", "topic"))
                .contains("group.offsets.delete success " + partition.topic(), "group.delete success");
        assertThat(trail.story("shared", "error"))
                .contains("group.offsets.delete failure GROUP_ID_NOT_FOUND")
                .anyMatch(line -> line.startsWith("group.offsets.reset failure"));
    }

    @Test
    void aTransactionThatMovesOffsetsAndIsAbortedByForce() {
        TopicPartition partition = new TopicPartition(admin.topic(), 0);
        try (Producer<String, String> producer =
                admin.with("transactional.id", "mover").producer()) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(partition.topic(), "x"));
            producer.sendOffsetsToTransaction(Map.of(partition, new OffsetAndMetadata(3)), noMember("moved"));
            producer.commitTransaction();
        }
        fails(client -> client.abortTransaction(new AbortTransactionSpec(
                        new TopicPartition(partition.topic(), 0), producerOf(partition), (short) 0, -1))
                .all());

        Poll.eventually()
                .untilAsserted(() -> assertThat(trail.story("moved", "transactionalId"))
                        .contains("group.offsets.reset success mover"));
        trail.await(partition.topic(), List.of(), "topic.create success", "transaction.force failure");
    }

    @SuppressWarnings("removal") // Clients in other languages can still send this.
    private static ConsumerGroupMetadata noMember(String group) {
        return new ConsumerGroupMetadata(group);
    }

    /** Waits until the marker of its commit is there. */
    private static long producerOf(TopicPartition partition) {
        return Poll.eventually()
                .until(
                        () -> admin.admin(client -> client.describeProducers(List.of(partition))
                                        .partitionResult(partition))
                                .activeProducers()
                                .get(0),
                        state -> state.currentTransactionStartOffset().isEmpty())
                .producerId();
    }

    @Test
    void quotasCredentialsAndTokens() {
        ClientQuotaEntity carol = new ClientQuotaEntity(Map.of("user", "carol"));
        admin.admin(client -> client.alterClientQuotas(List.of(new ClientQuotaAlteration(
                        carol, List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 1000.0)))))
                .all());
        admin.admin(client -> client.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                        "carol", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096), SECRET)))
                .all());
        admin.admin(client -> client.alterUserScramCredentials(
                        List.of(new UserScramCredentialDeletion("carol", ScramMechanism.SCRAM_SHA_256)))
                .all());
        Clients root = Clients.sasl(node.properties().address("SASL"), "PLAIN", "root", "root");
        DelegationToken token =
                root.admin(client -> client.createDelegationToken().delegationToken());
        // Kafka's cache of tokens is filled after the response.
        Poll.eventually()
                .until(() -> !root.admin(
                                client -> client.describeDelegationToken().delegationTokens())
                        .isEmpty());
        root.admin(client -> client.renewDelegationToken(token.hmac()).expiryTimestamp());
        root.admin(client -> client.expireDelegationToken(token.hmac()).expiryTimestamp());

        assertThat(trail.story("user=carol", "changes"))
                .containsExactly("quota.alter success {producer_byte_rate:{old:null,new:1000.0}}");
        assertThat(trail.story("carol", "mechanism"))
                .containsExactly("scram.alter success SCRAM-SHA-256", "scram.delete success SCRAM-SHA-256");
        assertThat(trail.story(token.tokenInfo().tokenId(), "owner"))
                .containsExactly(
                        "token.create success User:root",
                        "token.renew success User:root",
                        "token.expire success User:root");
        assertThat(node.cli("audit", "search").out()).doesNotContain(token.hmacAsBase64String());
    }

    @Test
    void theQuorumBrokersAndFeatureLevels() {
        fails(client -> client.removeRaftVoter(77, Uuid.randomUuid()).all());
        fails(client -> client.unregisterBroker(77).all());
        admin.admin(client -> client.updateFeatures(
                        Map.of(
                                "streams.version",
                                new FeatureUpdate((short) 0, FeatureUpdate.UpgradeType.SAFE_DOWNGRADE)),
                        new UpdateFeaturesOptions())
                .all());

        assertThat(trail.story("77", "error"))
                .containsExactly(
                        "quorum.remove failure VOTER_NOT_FOUND", "broker.unregister failure BROKER_ID_NOT_REGISTERED");
        assertThat(trail.story("streams.version", "old", "new")).containsExactly("cluster.feature.alter success 1 0");
    }
}
