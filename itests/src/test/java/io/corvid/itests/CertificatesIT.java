package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Network;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Unchecked;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Certificates name clients, are replaced and are revoked, alike on every socket server. */
@ParameterizedClass
@MethodSource("io.corvid.itests.support.Network#every")
class CertificatesIT {
    private static final List<String> TYPES = List.of("PEM", "PKCS12", "JKS");
    private static final Certificates OTHER_AUTHORITY = Certificates.authority("Other authority");
    private static Path files;
    private static Node node;

    @Parameter
    private Network network;

    /**
     * A listener for each type of store, and one whose authority changes. The controller's shares the first's store.
     */
    @BeforeParameterizedClassInvocation
    static void start(Network network) throws IOException {
        files = Project.scratch("stores");
        node = new Node().on(network);
        for (String name : List.of("PEM", "PKCS12", "JKS", "PAIR")) {
            String type = name.equals("PAIR") ? "PEM" : name;
            String prefix = "listener.name." + name.toLowerCase(Locale.ROOT) + ".ssl.keystore.";
            node.properties().listener(name, "SSL");
            node.set(prefix + "type", type)
                    .set(prefix + "location", Certificates.SERVER.writeKeystore(files.resolve(name), type));
            if (!type.equals("PEM")) {
                node.set(prefix + "password", Certificates.PASSWORD);
            }
        }
        node.properties().listener("CONTROLLER", "SSL");
        node.set("ssl.keystore.type", "PEM")
                .set("ssl.keystore.location", files.resolve("PEM"))
                .set("ssl.client.auth", "required")
                .set("ssl.truststore.type", "PEM")
                .set(
                        "ssl.truststore.location",
                        Certificates.writeTruststore(files.resolve("both"), Certificates.AUTHORITY, OTHER_AUTHORITY))
                .set(
                        "listener.name.pair.ssl.truststore.location",
                        Certificates.writeTruststore(files.resolve("one"), Certificates.AUTHORITY))
                .set(
                        "listener.name.pair.principal.builder.class",
                        "org.apache.kafka.common.security.authenticator.DefaultKafkaPrincipalBuilder")
                .set("listener.name.jks.principal.builder.class", "io.corvid.broker.auth.Sha256PrincipalBuilder")
                .set("corvid.principal", "Serial")
                .set("corvid.principal.issuer", "cn=test authority")
                .set(
                        "corvid.tls.crl.location",
                        Files.writeString(files.resolve("crl"), Certificates.AUTHORITY.revoking()))
                .set("corvid.tls.reload.delay.ms", 300)
                .start();
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        node.close();
    }

    private static int port(String listener) {
        return node.properties().port(listener);
    }

    private static void replace(String listener, Certificates next) {
        next.writeKeystore(files.resolve(listener), listener);
        Poll.eventually()
                .until(() -> Certificates.CLIENT.serialAt(port(listener)).equals(next.serial()));
    }

    private static boolean serves(SSLContext client, String listener, String protocol) {
        SSLSocket socket =
                Unchecked.get(() -> (SSLSocket) client.getSocketFactory().createSocket("127.0.0.1", port(listener)));
        socket.setEnabledProtocols(new String[] {protocol});
        try (Wire wire = new Wire(socket)) {
            return wire.isServed();
        }
    }

    @Test
    void theControllerHearsOfClientsBySerialNumberOrFingerprint() throws GeneralSecurityException {
        String fingerprint = HexFormat.of()
                .formatHex(MessageDigest.getInstance("SHA-256")
                        .digest(Certificates.CLIENT.certificate().getEncoded()));
        for (String listener : List.of("PEM", "JKS")) {
            try (Wire wire = new Wire(Certificates.CLIENT.connect(port(listener)))) {
                assertThat(wire.create("by-" + listener)).isEqualTo(Errors.NONE);
            }
        }

        assertThat(node.events("--resource", "by-*"))
                .extracting(event -> event.at("/data/principal").asText())
                .containsExactly("User:" + Certificates.CLIENT.serial(), "User:" + fingerprint);
    }

    @Test
    void anotherTrustedIssuerIsRefusedOnlyWhereSerialNumbersNameClients() {
        SSLContext foreigner = OTHER_AUTHORITY.issue("foreigner").context();
        // A client withholds a certificate whose issuer the server does not list, and this one is listed.
        assertThat(serves(foreigner, "JKS", "TLSv1.3")).isTrue();
        assertThat(serves(foreigner, "PEM", "TLSv1.3")).isFalse();
        node.awaitEvent("login.failure", "CN=foreigner", "corvid.principal.issuer");
    }

    @Test
    void eachTypeOfStoreReloadsAndNoConnectionIsDropped() {
        Certificates renewed = Certificates.AUTHORITY.issue("broker");
        for (String listener : TYPES) {
            try (Wire established = new Wire(Certificates.CLIENT.connect(port(listener)))) {
                assertThat(established.isServed()).isTrue();
                replace(listener, renewed);
                assertThat(established.isServed()).isTrue();
            }
        }

        Poll.eventually()
                .until(() -> Certificates.CLIENT.serialAt(port("CONTROLLER")).equals(renewed.serial()));
        node.awaitEvent("certificate.reload", "JKS", "success");
    }

    @Test
    void aBadReplacementLeavesTheOldOneServingAndAnEndingOneIsWarnedOf() throws IOException {
        String serving = Certificates.CLIENT.serialAt(port("PKCS12"));
        Path file = files.resolve("PKCS12");

        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 200));
        node.awaitStatus("degraded", "the old one serves", file + " does not open");
        Certificates.AUTHORITY.issue("someone-else").writeKeystore(file, "PKCS12");
        node.awaitStatus("CN=someone-else", "ssl.allow.dn.changes");
        assertThat(Certificates.CLIENT.serialAt(port("PKCS12"))).isEqualTo(serving);

        replace("PKCS12", Certificates.AUTHORITY.issue("broker", Duration.ofMinutes(10)));
        assertThat(node.cli("status").assertSucceeded().out())
                .contains("The certificate of CN=broker expires on")
                .doesNotContain("old one serves");
        replace("PKCS12", Certificates.SERVER);
    }

    @Test
    void aKeystoreWaitsForItsTruststoreAndBothReloadOnce() {
        OTHER_AUTHORITY.issue("broker").writeKeystore(files.resolve("PAIR"), "PEM");
        node.awaitStatus("does not trust", "Replace the other of the two");
        assertThat(serves(Certificates.CLIENT.context(), "PAIR", "TLSv1.3")).isTrue();

        Certificates.writeTruststore(files.resolve("one"), OTHER_AUTHORITY);
        SSLContext moved = OTHER_AUTHORITY.issue("client").context(OTHER_AUTHORITY);
        Poll.eventually().until(() -> serves(moved, "PAIR", "TLSv1.3"));
        assertThat(node.log("server.log").lines().filter(line -> line.contains("Reloaded " + files.resolve("PAIR"))))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
    void aRevokedCertificateIsRefusedAlsoWhenItResumesASession(String protocol) throws IOException {
        Certificates leaver = Certificates.AUTHORITY.issue("leaver");
        SSLContext resuming = leaver.context();
        assertThat(serves(resuming, "PEM", protocol)).isTrue();

        Files.writeString(files.resolve("crl"), OTHER_AUTHORITY.revoking() + Certificates.AUTHORITY.revoking(leaver));
        Poll.eventually().until(() -> !serves(leaver.context(), "PEM", protocol));

        assertThat(serves(resuming, "PEM", protocol)).isFalse();
        assertThat(serves(Certificates.CLIENT.context(), "PEM", protocol)).isTrue();
        node.awaitEvent("login.failure", "serial number " + leaver.serial() + ", is revoked");
    }
}
