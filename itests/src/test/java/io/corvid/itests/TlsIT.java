package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Jmx;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.ServerProperties;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocket;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** TLS settings mean the same on every socket server. */
@ParameterizedClass
@MethodSource("io.corvid.itests.support.Network#every")
class TlsIT {
    private static final String ALLOWED_12 = "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384";
    private static final String OTHER_12 = "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256";
    private static final String ALLOWED_13 = "TLS_AES_256_GCM_SHA384";
    private static final String OTHER_13 = "TLS_AES_128_GCM_SHA256";

    private static Node node;

    @Parameter
    private Network network;

    @BeforeParameterizedClassInvocation
    static void start(Network network) throws IOException {
        ServerProperties properties = new ServerProperties().mutualTls();
        Stream.of("NARROW12", "NARROW13", "OPTIONAL", "PEM").forEach(name -> properties.listener(name, "SSL"));
        Path pem = Project.scratch("pem").resolve("server.pem");
        Files.writeString(
                pem,
                Files.readString(Certificates.SERVER.keyFile())
                        + Files.readString(Certificates.SERVER.certificateFile()));
        Stream.of("type", "location", "password").forEach(part -> {
            String value = properties.get("ssl.keystore." + part);
            properties.remove("ssl.keystore." + part);
            Stream.of("ssl", "narrow12", "narrow13", "optional")
                    .forEach(name -> properties.set("listener.name." + name + ".ssl.keystore." + part, value));
        });
        node = new Node(properties)
                .on(network)
                .set("inter.broker.listener.name", "SSL")
                .set("ssl.principal.mapping.rules", "RULE:^CN=(.*)$/$1/U")
                .set("listener.name.narrow12.ssl.enabled.protocols", "TLSv1.2")
                .set("listener.name.narrow12.ssl.cipher.suites", ALLOWED_12)
                .set("listener.name.narrow13.ssl.cipher.suites", ALLOWED_13 + "," + ALLOWED_12)
                .set("listener.name.optional.ssl.client.auth", "requested")
                .set("listener.name.pem.ssl.keystore.type", "PEM")
                .set("listener.name.pem.ssl.keystore.location", pem)
                .start();
        node.clients().configure(ConfigResource.Type.BROKER_LOGGER, "1", "io.corvid.broker.requests", "DEBUG");
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        node.close();
    }

    private static boolean accepts(String listener, String protocol, String suite) {
        SSLSocket socket = Certificates.CLIENT.connect(node.properties().port(listener));
        socket.setEnabledProtocols(new String[] {protocol});
        socket.setEnabledCipherSuites(new String[] {suite});
        try (Wire wire = new Wire(socket)) {
            return wire.isServed();
        }
    }

    private static Clients withoutCertificate(String listener) {
        return Clients.plaintext(node.properties().address(listener))
                .with("security.protocol", "SSL")
                .with("ssl.truststore.type", "PEM")
                .with(
                        "ssl.truststore.location",
                        Certificates.AUTHORITY.certificateFile().toString());
    }

    private static BigInteger servedSerial() throws IOException {
        try (SSLSocket socket = Certificates.CLIENT.connect(node.properties().port("SSL"))) {
            return ((X509Certificate) socket.getSession().getPeerCertificates()[0]).getSerialNumber();
        }
    }

    @Test
    void statusSaysWhatServesEachListener() {
        String status = node.cli("status").assertSucceeded().out();
        Map<Network, List<String>> expected = Map.of(
                Network.NETTY, List.of("netty, epoll, BoringSSL", "netty, epoll, JDK TLS"),
                Network.NETTY_WITHOUT_NATIVE_CODE, List.of("netty, nio, JDK TLS", "netty, nio, JDK TLS"),
                Network.KAFKA, List.of("kafka", "kafka"));

        Stream.of("SSL", "NARROW12", "PEM")
                .forEach(listener -> assertThat(status)
                        .contains(node.properties().address(listener) + " ("
                                + expected.get(network).get(0) + ")"));
        // BoringSSL cannot leave out a suite of TLS 1.3.
        assertThat(status)
                .contains(node.properties().address("NARROW13") + " ("
                        + expected.get(network).get(1) + ")");
    }

    @Test
    void onlyListedProtocolsAndSuitesAreAccepted() {
        assertThat(accepts("SSL", "TLSv1.2", OTHER_12)).isTrue();
        assertThat(accepts("SSL", "TLSv1.3", OTHER_13)).isTrue();
        assertThat(accepts("PEM", "TLSv1.3", OTHER_13)).isTrue();

        assertThat(accepts("NARROW12", "TLSv1.2", ALLOWED_12)).isTrue();
        assertThat(accepts("NARROW12", "TLSv1.2", OTHER_12)).isFalse();
        assertThat(accepts("NARROW12", "TLSv1.3", ALLOWED_13)).isFalse();

        assertThat(accepts("NARROW13", "TLSv1.3", ALLOWED_13)).isTrue();
        assertThat(accepts("NARROW13", "TLSv1.3", OTHER_13)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
    void aClientWithoutATrustedCertificateIsToldSo(String protocol) {
        Clients impostor = Clients.tls(node.properties().address("SSL"), Certificates.IMPOSTOR);
        String counters = "kafka.server:type=socket-server-metrics,listener=SSL,networkProcessor=*";
        try (Jmx jmx = node.jmx()) {
            double before = jmx.sum(counters, "failed-authentication-total");

            for (Clients stranger : List.of(impostor, withoutCertificate("SSL"))) {
                assertThatThrownBy(() -> stranger.with("ssl.enabled.protocols", protocol)
                                .admin(admin -> admin.describeCluster().clusterId()))
                        .cause()
                        .hasCauseInstanceOf(SslAuthenticationException.class);
            }

            assertThat(jmx.sum(counters, "failed-authentication-total")).isGreaterThanOrEqualTo(before + 2);
        }
        assertThat(node.log("server.log")).contains("Failed authentication with /127.0.0.1");
        Poll.eventually()
                .untilAsserted(() -> assertThat(node.events("--type", "login.failure", "--resource", "SSL"))
                        .anySatisfy(event ->
                                assertThat(event.at("/data/client").asText()).isEqualTo("127.0.0.1")));
    }

    @Test
    void principalsFollowTheMappingRulesAlsoToTheController() {
        Clients.tls(node.properties().address("OPTIONAL"), Certificates.CLIENT).topic();
        withoutCertificate("OPTIONAL").admin(admin -> admin.listTransactions().all());

        assertThat(node.log("kafka-request.log"))
                .contains("DEBUG CREATE_TOPICS by User:CLIENT from 127.0.0.1 on OPTIONAL")
                .contains("Forwarded CREATE_TOPICS by User:CLIENT from 127.0.0.1 on CONTROLLER")
                .contains("LIST_TRANSACTIONS by User:ANONYMOUS from 127.0.0.1 on OPTIONAL");
    }

    @Test
    void theInterBrokerListenerTakesNewCertificatesAndKeepsItsConnections() throws IOException {
        String key = "listener.name.ssl.ssl.keystore.location";
        try (Wire established = Wire.to(node, "SSL")) {
            assertThat(established.isServed()).isTrue();
            Certificates renewed = Certificates.AUTHORITY.issue("broker");
            node.clients().configureBroker(key, renewed.keystore().toString());
            Poll.eventually()
                    .until(() -> servedSerial().equals(renewed.certificate().getSerialNumber()));

            // A file that was replaced in place is read again when its unchanged location is set.
            Certificates inPlace = Certificates.AUTHORITY.issue("broker");
            Files.copy(inPlace.keystore(), renewed.keystore(), StandardCopyOption.REPLACE_EXISTING);
            node.clients().configureBroker(key, renewed.keystore().toString());
            Poll.eventually()
                    .until(() -> servedSerial().equals(inPlace.certificate().getSerialNumber()));

            assertThatThrownBy(() -> node.clients()
                            .configureBroker(
                                    key, Certificates.IMPOSTOR.keystore().toString()))
                    .hasRootCauseInstanceOf(InvalidRequestException.class);
            assertThat(servedSerial()).isEqualTo(inPlace.certificate().getSerialNumber());
            assertThat(established.isServed()).isTrue();
        }
    }
}
