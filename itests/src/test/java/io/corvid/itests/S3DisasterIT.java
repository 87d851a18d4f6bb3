package io.corvid.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Group;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Payloads;
import io.corvid.itests.support.Raw;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.S3;
import io.corvid.itests.support.User;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;

/** A cluster is destroyed, and another is restored from the bucket. On both, only what an ACL allows may be done. */
class S3DisasterIT {
    private static final User ADMIN = new User("admin");
    private static final String OTHER = "\"long\"";

    private static Node node(Map<String, String> bucket) {
        Node node = User.guardedNode("broker,acl,registry,s3-archive")
                .set("super.users", ADMIN.principal())
                .set("corvid.node.principals", "User:CN=nodes");
        bucket.forEach(node::set);
        return node;
    }

    /** The registry's callers have no login here. */
    private static void openRegistry(Clients admin) {
        Stream.of("orders", "subject:com.shop.Extra", "own")
                .forEach(topic ->
                        admin.grant(User.acl("User:ANONYMOUS", AclPermissionType.ALLOW, AclOperation.ALL, topic)));
    }

    private static ProducerRecord<byte[], byte[]> framed(int id, byte[] payload) {
        return new ProducerRecord<>("orders", 0, null, Payloads.framed(id, payload));
    }

    @Test
    void everythingComesBackAndConsumersGoOnAtTheirFirstUnreadRecord() {
        AclBinding reads = User.ALICE.may(AclOperation.READ, ResourceType.TOPIC, "pay*");
        AclBinding joins = User.ALICE.may(AclOperation.READ, ResourceType.GROUP, "*");
        AclBinding governs = User.EVE.may(AclOperation.ALTER, ResourceType.CLUSTER, "kafka-cluster");
        try (S3 s3 = new S3();
                Node first = node(s3.settings());
                Node second = node(s3.readOnlySettings())) {
            Registry before = Registry.on(first);
            Registry after = Registry.on(second);
            second.launch();
            Clients admin = ADMIN.at(first.start());
            Stream.of("orders", "payments", "payroll", "unwanted").forEach(admin::create);
            admin.grant(reads, joins, governs, User.EVE.mayNot(AclOperation.ALL, "unwanted"));
            admin.grant(User.EVE.mayNot(AclOperation.READ, "payroll"));
            openRegistry(admin);
            admin.configure(ConfigResource.Type.TOPIC, "payments", "retention.ms", "123456789");
            admin.sendInTransactions("payments", List.of("1", "aborted", "2", "3", "aborted", "4"));
            new Group(admin, "billing").commit("payments", 5);
            Raw.send(admin, Stream.of(new ProducerRecord<>("orders", "from before the policy".getBytes(UTF_8))));
            int id = before.register("orders-value", Payloads.AVRO);
            int extra = before.register("com.shop.Extra", "\"int\"");
            Raw.send(admin, Stream.of(framed(id, Payloads.VALID), framed(extra, new byte[] {2})));
            first.cli("policy", "set", "orders", "schema").assertSucceeded();
            first.cli("archive", "create", "all", "--topics", "orders|pay.*", "--wait")
                    .assertSucceeded();
            List<Raw> orders = Raw.all(admin, "orders");
            deleteWithItsAcl(first, "payroll");
            assertThatThrownBy(() -> new Group(User.ALICE.at(first), "__corvid_archive_all").commit("payments", 99))
                    .hasRootCauseInstanceOf(GroupAuthorizationException.class);
            first.close();

            Clients restored = ADMIN.at(second.awaitReady());
            second.awaitStatus("It can restore, but not archive", "s3:PutObject");
            restored.grant(User.acl("User:ANONYMOUS", AclPermissionType.ALLOW, AclOperation.ALL, "own"));
            assertThat(after.register("own-value", OTHER)).as("the ids collide").isEqualTo(id);
            assertThat(second.cli("archive", "restore", "all", "--wait")
                            .assertSucceeded()
                            .out())
                    .contains("Restored 7 records", "Schema " + id + " in orders is that of the context .all");

            assertThat(new Group(User.ALICE.at(second), "billing").readOn("payments"))
                    .containsExactly("3", "4");
            assertThat(restored.values("payments")).containsExactly("1", "2", "3", "4");
            assertThat(Raw.all(restored, "orders")).isEqualTo(orders);
            assertThat(restored.topics()).doesNotContain("unwanted");
            Collection<AclBinding> acls = restored.admin(
                    each -> each.describeAcls(AclBindingFilter.ANY).values());
            assertThat(acls)
                    .contains(reads, joins)
                    .filteredOn(acl -> acl.entry().principal().equals(User.EVE.principal()))
                    .containsExactly(User.EVE.mayNot(AclOperation.READ, "payroll"));
            assertThat(restored.setting("payments", "retention.ms")).isEqualTo("123456789");
            assertSchemasAndPolicy(restored, after, id, extra);
            second.awaitEvent("archive.restore.end", "success");
            second.awaitEvent("policy.set", "orders", "\"archive\":\"all\"");
            second.cli("archive", "create", "all", "--topics", ".*").assertFailedWith("the archive of another cluster");
        }
    }

    private static void deleteWithItsAcl(Node node, String topic) {
        Clients admin = ADMIN.at(node);
        admin.admin(each -> each.deleteTopics(List.of(topic)).all());
        admin.admin(each -> each.deleteAcls(
                        List.of(User.EVE.mayNot(AclOperation.READ, topic).toFilter()))
                .all());
        node.cli("archive", "create", "all", "--topics", "orders|pay.*", "--wait")
                .assertSucceeded();
    }

    private static void assertSchemasAndPolicy(Clients restored, Registry registry, int id, int extra) {
        openRegistry(restored);
        assertThat(registry.get("/schemas/ids/" + id + "?subject=orders-value")
                        .ok()
                        .toString())
                .contains("com.shop");
        assertThat(registry.get("/subjects/own-value/versions/1")
                        .ok()
                        .get("schema")
                        .asText())
                .isEqualTo(OTHER);
        assertThat(registry.get("/subjects/com.shop.Extra/versions/1")
                        .ok()
                        .get("id")
                        .asInt())
                .isEqualTo(extra);
        Raw.send(restored, Stream.of(framed(id, Payloads.VALID)));
        assertThatThrownBy(() -> Raw.send(restored, Stream.of(framed(id, Payloads.CUT_SHORT))))
                .hasRootCauseInstanceOf(InvalidRecordException.class);
    }
}
