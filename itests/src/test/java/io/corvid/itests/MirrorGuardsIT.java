package io.corvid.itests;

import static io.corvid.itests.support.MirrorFlow.differences;
import static io.corvid.itests.support.Sites.awaitValues;
import static io.corvid.itests.support.User.ALICE;
import static io.corvid.itests.support.User.EVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Encryption;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Sites;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import io.corvid.serde.encrypted.EncryptedDeserializer;
import io.corvid.serde.encrypted.EncryptedSerializer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The standby is as well guarded as its source, or the status says how it is not. */
@Tag("slow")
class MirrorGuardsIT {
    @AutoClose
    private static final Sites SITES = new Sites();

    private final Clients primary = SITES.primary.clients();
    private final Clients standby = SITES.standby.clients();
    private final String topic = primary.topic();
    private final String mirror = "primary." + topic;

    @BeforeAll
    static void start() {
        SITES.start();
    }

    private Collection<AclBinding> standbyAcls() {
        return standby.admin(admin -> admin.describeAcls(AclBindingFilter.ANY).values());
    }

    @Test
    void eachAclIsReflectedOrListedAndARevokedOneGoes() {
        User reader = new User("reader");
        AclBinding prefixed = reader.may(READ, TOPIC, topic + "*");
        AclBinding standbysOwn = EVE.may(DESCRIBE, mirror);
        new Group(primary, topic).commit(topic, 0);
        standby.grant(standbysOwn);
        primary.grant(prefixed, reader.may(READ, GROUP, topic + "*"), EVE.mayNot(READ, topic), EVE.may(WRITE, topic));

        Poll.eventually()
                .untilAsserted(() -> assertThat(standbyAcls())
                        .contains(
                                reader.may(READ, TOPIC, mirror + "*"),
                                reader.may(READ, GROUP, topic),
                                EVE.mayNot(READ, mirror))
                        .doesNotContain(EVE.may(WRITE, mirror)));
        SITES.flow.awaitDifference("ACL only on primary: ALLOW User:CN=eve WRITE on topic " + topic);

        primary.admin(admin -> admin.deleteAcls(
                        List.of(prefixed.toFilter(), EVE.may(WRITE, topic).toFilter()))
                .all());

        Poll.eventually()
                .untilAsserted(() -> assertThat(standbyAcls()).doesNotContain(reader.may(READ, TOPIC, mirror + "*")));
        SITES.flow.awaitDifference("ACL only on standby: ALLOW User:CN=eve DESCRIBE on topic " + mirror);
        assertThat(standbyAcls()).contains(standbysOwn);
    }

    @Test
    void quotasAndUsersThatDifferAreListed() {
        ClientQuotaAlteration quota = new ClientQuotaAlteration(
                new ClientQuotaEntity(Map.of("user", "batch")),
                List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 1e6)));
        ScramCredentialInfo login = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096);
        primary.admin(admin -> admin.alterClientQuotas(List.of(quota)).all());
        primary.admin(admin -> admin.alterUserScramCredentials(
                        List.of(new UserScramCredentialUpsertion("olga", login, "open-sesame")))
                .all());

        SITES.flow.awaitDifference("Quota of user batch: producer_byte_rate=1000000 on primary, none on standby.");
        SITES.flow.awaitDifference("SCRAM user olga: SCRAM-SHA-256 on primary, none on standby.");
    }

    @Test
    void theSourcesAccessPolicyDecidesOnItsMirrors() throws IOException {
        Path policy = Files.writeString(Project.scratch("policy").resolve("policy.yaml"), """
                version: 1
                rules:
                  alice:
                    effect: allow
                    principals: ["User:CN=alice"]
                    operations: [read, write]
                    resources: ["topic:%1$s"]
                fences:
                  cards:
                    topics: ["%1$s"]
                    except: {principals: ["User:CN=alice", "User:CN=mirror"]}
                """.formatted(topic));
        standby.grant(EVE.may(READ, mirror));
        SITES.primary.cli("access", "apply", policy).assertSucceeded();
        primary.send(topic, List.of("card"));

        Clients alice = ALICE.at(SITES.standby);
        Poll.eventually().ignoreExceptions().until(() -> alice.values(mirror).equals(List.of("card")));
        assertThat(ALICE.write(SITES.standby, mirror)).isEqualTo(Errors.TOPIC_AUTHORIZATION_FAILED);
        assertThatThrownBy(() -> EVE.at(SITES.standby).values(mirror)).isInstanceOf(TopicAuthorizationException.class);
        assertThat(SITES.standby
                        .cli("access", "explain", EVE.principal(), "read", "topic:" + mirror)
                        .out())
                .contains("the policy of primary", "cards");
        SITES.standby.awaitEvent("access.mirror", "primary", "success");
    }

    @Test
    void aRecordPolicyCrossesAfterTheOlderRecordsAndEnvelopesOpenUnderTheNewName() {
        Clients keys = primary.with(Encryption.settings("secret"));
        primary.send(topic, List.of("plain"));
        SITES.primary.cli("policy", "set", topic, "encrypted").assertSucceeded();
        try (Producer<String, byte[]> producer = new KafkaProducer<>(keys.with("key.serializer", StringSerializer.class)
                .with("value.serializer", EncryptedSerializer.class)
                .settings())) {
            producer.send(new ProducerRecord<>(topic, "sealed".getBytes(UTF_8)));
        }

        SITES.standby.awaitEvent("policy.set", mirror, "encrypted", "success");
        try (Wire wire = Wire.to(SITES.standby, "PLAINTEXT")) {
            Poll.eventually().until(() -> standby.records(mirror).size() == 2);
            assertThat(wire.write(mirror)).isEqualTo(Errors.INVALID_RECORD);
        }
        List<String> read = new ArrayList<>();
        try (Consumer<String, byte[]> consumer = new KafkaConsumer<>(keys.with(standby.settings())
                .with("key.deserializer", StringDeserializer.class)
                .with("value.deserializer", EncryptedDeserializer.class)
                .settings())) {
            consumer.assign(List.of(new TopicPartition(mirror, 0)));
            consumer.seek(new TopicPartition(mirror, 0), 1);
            Poll.eventually().until(() -> {
                consumer.poll(Duration.ofMillis(100)).forEach(record -> read.add(new String(record.value(), UTF_8)));
                return !read.isEmpty();
            });
        }
        assertThat(read).containsExactly("sealed");

        SITES.primary.cli("policy", "unset", topic).assertSucceeded();
        SITES.standby.awaitEvent("policy.unset", mirror, "success");
        assertThat(differences(SITES.flow.awaitCaughtUp())).noneMatch(line -> line.startsWith("Record polic"));
    }

    @Test
    void aSourceThatAnswersAndCannotBeSurveyedIsNotTakenForGone() {
        SITES.flow.awaitCaughtUp();
        String journal = "mm2-offset-syncs.corvid-standby.internal";
        primary.send(primary.create(journal), List.of("2 of a later release"));

        SITES.flow.run("failover").assertFailedWith("primary may still be in use", "--force", "Nothing was changed");

        primary.admin(admin -> admin.deleteTopics(List.of(journal)).all());
        SITES.flow.awaitCaughtUp();
    }

    @Test
    void aTopicThatTheMirrorMayNotReadHoldsUpNoOther() {
        AclBinding denial = Sites.MIRROR.mayNot(READ, topic);
        String other = primary.topic();
        primary.grant(denial);
        primary.send(topic, List.of("held"));
        primary.send(other, List.of("free"));

        awaitValues(SITES.standby, "primary." + other, List.of("free"));
        SITES.flow.await(status -> assertThat(status.get("faults").toString())
                .contains("The topic " + topic + " waits: primary denies the mirror the right to read it"));

        primary.admin(admin -> admin.deleteAcls(List.of(denial.toFilter())).all());
        awaitValues(SITES.standby, mirror, List.of("held"));
    }
}
