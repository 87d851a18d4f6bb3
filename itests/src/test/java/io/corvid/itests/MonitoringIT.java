package io.corvid.itests;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.SharedNodes;
import io.corvid.itests.support.Wire;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.requests.ApiVersionsRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Dashboards and log searches that were made for Kafka go on working. */
class MonitoringIT {
    private static final String SOCKETS = "kafka.server:type=socket-server-metrics,listener=TLS13,networkProcessor=*";

    /** Beans of single clients, ciphers and errors come and go with the traffic. */
    private static Set<String> networkMetrics(Network network) {
        try (Jmx jmx = SharedNodes.standard(network).jmx()) {
            return Stream.of("kafka.server:type=socket-server-metrics,*", "kafka.network:*")
                    .flatMap(pattern -> jmx.attributes(pattern).stream())
                    .filter(metric -> !metric.matches(".*(clientSoftwareName|cipher|error|version)=.*"))
                    .collect(toSet());
        }
    }

    @Test
    void nettyHasEveryNetworkMetricThatKafkaHas() {
        assertThat(networkMetrics(Network.NETTY)).hasSizeGreaterThan(1000).isEqualTo(networkMetrics(Network.KAFKA));
    }

    @ParameterizedTest
    @EnumSource(names = {"NETTY", "KAFKA"})
    void metricsCountWhatAClientDid(Network network) {
        Node node = SharedNodes.standard(network);
        String topic = node.clients().topic();
        String produced = "kafka.network:type=RequestMetrics,name=TotalTimeMs,request=Produce";
        try (Jmx jmx = node.jmx()) {
            Poll.eventually().until(() -> jmx.sum(SOCKETS, "connection-count") == 0);
            double requests = jmx.sum(produced, "Count");
            double connections = jmx.sum(SOCKETS, "connection-creation-total");
            double bytes = jmx.sum(SOCKETS, "incoming-byte-total");

            try (Wire wire =
                    new Wire(Certificates.CLIENT.connect(node.properties().port("TLS13")))) {
                wire.call(new ApiVersionsRequest.Builder().build());
                IntStream.range(0, 10).forEach(i -> wire.call(Wire.produce(topic, 1, Wire.batch("x".repeat(1000)))));

                Poll.eventually().untilAsserted(() -> {
                    assertThat(jmx.sum(produced, "Count")).isEqualTo(requests + 10);
                    assertThat(jmx.sum(SOCKETS, "connection-count")).isOne();
                    assertThat(jmx.sum(SOCKETS, "connection-creation-total")).isEqualTo(connections + 1);
                    assertThat(jmx.sum(SOCKETS, "incoming-byte-total")).isGreaterThan(bytes + 10_000);
                    assertThat(jmx.sum(SOCKETS + ",clientSoftwareName=apache-kafka-java,*", "connections"))
                            .isOne();
                    assertThat(jmx.sum(SOCKETS + ",protocol=TLSv1.3,*", "connections"))
                            .isOne();
                    assertThat(jmx.sum("kafka.network:type=SocketServer,name=NetworkProcessorAvgIdlePercent", "Value"))
                            .isBetween(0.01, 1.0);
                });
            }
            Poll.eventually().until(() -> jmx.sum(SOCKETS, "connection-count") == 0);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"NETTY", "KAFKA"})
    void theRequestLogIsSwitchedOnAtRunTime(Network network) {
        Node node = SharedNodes.standard(network);
        String topic = node.clients().topic();
        node.clients().configure(ConfigResource.Type.BROKER_LOGGER, "1", "kafka.request.logger", "DEBUG");
        try (Wire wire = Wire.to(node, "SSL").as(topic)) {
            wire.call(Wire.produce(topic, 1, Wire.batch("x")));

            Poll.eventually()
                    .untilAsserted(() -> assertThat(
                                    node.log("kafka-request.log").lines())
                            .filteredOn(line -> line.contains("\"clientId\":\"" + topic + "\""))
                            .singleElement()
                            .asString()
                            .contains(
                                    "\"requestApiKeyName\":\"PRODUCE\"",
                                    "\"principal\":\"User:CN=client\"",
                                    "\"listener\":\"SSL\"")
                            .contains("\"connection\":\"" + node.properties().address("SSL") + "-127.0.0.1:"
                                    + wire.socket().getLocalPort()));
        } finally {
            node.clients().configure(ConfigResource.Type.BROKER_LOGGER, "1", "kafka.request.logger", "WARN");
        }
    }
}
