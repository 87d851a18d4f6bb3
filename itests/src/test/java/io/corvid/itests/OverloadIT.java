package io.corvid.itests;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Flood;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Unchecked;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import javax.net.ssl.SSLSocketFactory;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.requests.ProduceResponse;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** More than a node can serve, on a heap that could not hold the backlog. */
@Tag("slow")
class OverloadIT {
    private static final int CONNECTIONS = 32;
    private static final long MEGABYTE = 1 << 20;

    private static Node node(String heap) {
        return User.guardedNode("broker,acl,audit-log,metrics")
                .set("allow.everyone.if.no.acl.found", true)
                .withEnvironment("KAFKA_HEAP_OPTS", heap + " -XX:+ExitOnOutOfMemoryError");
    }

    @Test
    void atTwiceWhatItServesRequestsWaitMemoryStaysAndNothingIsLost() {
        try (Node node = node("-Xmx256M -Xms256M -XX:+AlwaysPreTouch").start()) {
            String topic = node.clients().topic();
            try (Flood flood = new Flood(node, topic, CONNECTIONS)) {
                flood.offer(20, Duration.ZERO).join();
                Duration atFullSpeed = flood.offer(50, Duration.ZERO).join();
                long before = node.process().memory();
                long served = flood.answered();

                // Four times as many requests, in twice the time.
                Duration within = atFullSpeed.multipliedBy(2);
                CompletableFuture<Duration> overload = flood.offer(200, within);
                long deadline = System.nanoTime() + within.toNanos();
                LongSummaryStatistics memory = new LongSummaryStatistics();
                LongSummaryStatistics servedInTime = new LongSummaryStatistics();
                Poll.eventually().atMost(Duration.ofMinutes(10)).until(() -> {
                    memory.accept(node.process().memory());
                    servedInTime.accept(System.nanoTime() < deadline ? flood.answered() - served : 0);
                    return overload.isDone();
                });
                overload.join();

                assertThat(servedInTime.getMax()).as("served while offered").isLessThan(200L * CONNECTIONS);
                assertThat(memory.getMax() - before).as("growth").isLessThan(64 * MEGABYTE);
                assertThat(node.clients().offsets(topic, 1)).isEqualTo(270L * CONNECTIONS * Flood.RECORDS_EACH);
            }
            node.cli("status").assertSucceeded();
        }
    }

    @Test
    void aQuotaHoldsTheFloodBackAndNotAQuietClient() {
        try (Node node = node("-Xmx256M").start()) {
            String flooded = node.clients().topic();
            String calm = node.clients().topic();
            ClientQuotaAlteration quota = new ClientQuotaAlteration(
                    new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, Flood.CLIENT_ID)),
                    List.of(new ClientQuotaAlteration.Op("request_percentage", 20.0)));
            node.clients()
                    .admin(admin -> admin.alterClientQuotas(List.of(quota)).all());

            try (Flood flood = new Flood(node, flooded, CONNECTIONS);
                    Wire quiet = Wire.to(node, "SSL").as("quiet")) {
                flood.offer(10_000, Duration.ZERO);
                Poll.eventually().until(() -> flood.throttled() > CONNECTIONS);
                long before = flood.answered();

                // Too large for the event loop, so it stands in the same queue as the flood.
                int requests = 500;
                for (int i = 0; i < requests; i++) {
                    ProduceResponse response = quiet.call(Wire.produce(calm, -1, Wire.batch("x".repeat(20_000))));
                    assertThat(response.errorCounts()).containsOnlyKeys(Errors.NONE);
                    assertThat(response.throttleTimeMs()).isZero();
                }

                // With no quota, each would have waited for most of the flood's connections.
                assertThat(flood.answered() - before).isLessThan(requests);
            }
        }
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void itHoldsTenThousandConnectionsAndFiveThousandTopics() {
        List<String> topics = IntStream.range(0, 5000).mapToObj(i -> "t" + i).toList();
        List<Wire> wires = new ArrayList<>();
        try (Node node = node("-Xmx1G").start()) {
            for (int from = 0; from < topics.size(); from += 500) {
                List<NewTopic> some = topics.subList(from, from + 500).stream()
                        .map(name -> new NewTopic(name, 1, (short) 1))
                        .toList();
                node.clients().admin(admin -> admin.createTopics(some).all());
            }
            SSLSocketFactory tls = Certificates.CLIENT.context().getSocketFactory();
            for (int i = 0; i < 10_000; i++) {
                Wire wire = new Wire(Unchecked.get(
                        () -> tls.createSocket("127.0.0.1", node.properties().port("SSL"))));
                wires.add(wire);
                String topic = topics.get(i % topics.size());
                Poll.eventually().until(() -> wire.write(topic) == Errors.NONE);
            }

            for (int i = 0; i < wires.size(); i++) {
                assertThat(wires.get(i).write(topics.get(i % topics.size()))).isEqualTo(Errors.NONE);
            }
            assertThat(node.http("/health/ready").statusCode()).isEqualTo(200);

            node.cli("bundle", "restart", "broker").assertSucceeded();
            Map<TopicPartition, OffsetSpec> ends = topics.stream()
                    .collect(toMap(topic -> new TopicPartition(topic, 0), unused -> OffsetSpec.latest()));
            assertThat(node.clients()
                            .admin(admin -> admin.listOffsets(ends).all())
                            .values())
                    .hasSameSizeAs(topics)
                    .allMatch(end -> end.offset() == 4);
        } finally {
            wires.forEach(Wire::close);
        }
    }
}
