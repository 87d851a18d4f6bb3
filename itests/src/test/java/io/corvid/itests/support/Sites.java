package io.corvid.itests.support;

import static org.apache.kafka.common.acl.AclOperation.ALL;
import static org.apache.kafka.common.acl.AclOperation.ALTER;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.resource.ResourceType.CLUSTER;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** Two guarded clusters on mutual TLS, with registries. The standby's node mirrors the primary, as a plain user. */
public final class Sites implements AutoCloseable {
    public static final User MIRROR = new User("mirror");
    private static final String FEATURES = "broker,acl,restricted,registry";

    public final Node primary = User.guardedNode(FEATURES);
    public final Node standby = User.guardedNode(FEATURES);
    public final Registry primaryRegistry = Registry.on(primary);
    public final Registry standbyRegistry = Registry.on(standby);
    public final MirrorFlow flow = new MirrorFlow(standby, "primary", "standby");
    public final MirrorFile file = new MirrorFile()
            .cluster("primary", MIRROR.at(primary))
            .cluster("standby", MIRROR.at(standby))
            .flow("primary", "standby");

    public Sites start() {
        primary.launch();
        standby.set("corvid.mirror.config", file.write()).start();
        primary.awaitReady();
        grantWhatTheManualLists();
        standby.cli("feature", "install", "mirror").assertSucceeded();
        return this;
    }

    private void grantWhatTheManualLists() {
        primary.clients()
                .grant(
                        MIRROR.may(READ, TOPIC, "*"),
                        MIRROR.may(DESCRIBE_CONFIGS, TOPIC, "*"),
                        MIRROR.may(DESCRIBE, GROUP, "*"),
                        MIRROR.may(DESCRIBE, CLUSTER, "kafka-cluster"),
                        MIRROR.may(DESCRIBE_CONFIGS, CLUSTER, "kafka-cluster"),
                        MIRROR.may(ALL, TOPIC, "mm2-*"),
                        MIRROR.may(ALL, TOPIC, "heartbeats"),
                        MIRROR.may(READ, GROUP, "standby-mm2"));
        standby.clients()
                .grant(
                        MIRROR.may(ALL, TOPIC, "*"),
                        MIRROR.may(READ, GROUP, "*"),
                        MIRROR.may(ALTER, CLUSTER, "kafka-cluster"),
                        MIRROR.may(DESCRIBE_CONFIGS, CLUSTER, "kafka-cluster"));
    }

    /** Until the topic on that server holds just these, as a reader of committed records sees it. */
    public static void awaitValues(Server server, String topic, List<String> values) {
        Clients clients =
                server.clients().with("isolation.level", "read_committed").with("allow.auto.create.topics", false);
        Poll.eventually().untilAsserted(() -> assertThat(clients.values(topic)).isEqualTo(values));
    }

    @Override
    public void close() {
        primary.close();
        standby.close();
    }
}
