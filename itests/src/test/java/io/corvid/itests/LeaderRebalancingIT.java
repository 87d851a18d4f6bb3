package io.corvid.itests;

import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.ServerProperties;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A lone controller, with no client settings of its own, returns leadership in the place of Kafka's. */
@Tag("slow")
class LeaderRebalancingIT {
    private static final String KEY = "auto.leader.rebalance.on.not.isr.broker.enable";

    @Test
    void aBrokerLeadsAgainOnlyOnceAllItsReplicasAreInSync() {
        ServerProperties ofController = ServerProperties.controllerOnTls()
                .set("corvid.cluster.id", Uuid.randomUuid())
                .set("leader.imbalance.check.interval.seconds", 1);
        IntFunction<Node> broker = id -> new Node(ServerProperties.brokerOnTls(ofController)
                .set("node.id", id)
                .set("corvid.cluster.id", ofController.get("corvid.cluster.id"))
                .set(KEY, false));
        try (Node controller = new Node(ofController);
                Node steady = broker.apply(2);
                Node returning = broker.apply(3)) {
            controller.set(KEY, "no").startAndFail("--bootstrap").assertFailedWith(KEY, "true or false");
            controller.set(KEY, "FALSE").start("--bootstrap");
            Stream.of(steady.launch(), returning.launch()).forEach(Node::awaitReady);
            Clients clients = steady.clients();
            clients.admin(admin -> admin.createTopics(List.of(
                            new NewTopic("quick", Map.of(0, List.of(3, 2))),
                            new NewTopic("slow", Map.of(0, List.of(2, 3)))))
                    .all());
            Supplier<TopicPartitionInfo> quick = () -> clients.admin(
                            admin -> admin.describeTopics(List.of("quick")).allTopicNames())
                    .get("quick")
                    .partitions()
                    .get(0);
            controller.cli("cluster", "health", "--wait", 60).assertSucceeded();

            returning.stop();
            clients.fill("slow", 1, 20 << 20);
            clients.configure(ConfigResource.Type.TOPIC, "slow", "leader.replication.throttled.replicas", "*");
            clients.configure(ConfigResource.Type.BROKER, "2", "leader.replication.throttled.rate", "1024");
            returning.start();
            Poll.eventually().until(() -> quick.get().isr().size() == 2);

            Poll.eventually()
                    .during(Duration.ofSeconds(8))
                    .until(() -> quick.get().leader().id() == 2);
            controller.cli("cluster", "health", "--returned", 3).assertFailedWith("slow-0");
            clients.configure(ConfigResource.Type.TOPIC, "slow", "leader.replication.throttled.replicas", null);
            Poll.eventually().until(() -> quick.get().leader().id() == 3);
        }
    }
}
