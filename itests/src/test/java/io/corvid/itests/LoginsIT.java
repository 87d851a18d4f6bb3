package io.corvid.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.corvid.itests.plugins.whoami.WhoAmI;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.AuditTrail;
import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Curl;
import io.corvid.itests.support.Kdc;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.Tokens;
import io.corvid.itests.support.User;
import io.corvid.itests.support.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.SaslAuthenticateRequest;
import org.apache.kafka.common.requests.SaslAuthenticateResponse;
import org.apache.kafka.common.requests.SaslHandshakeRequest;
import org.apache.kafka.common.requests.SaslHandshakeResponse;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each SASL mechanism and each way to log in over HTTP, on one node that uses Kerberos towards itself. */
class LoginsIT {
    private static final String MODULES = "org.apache.kafka.common.security.";
    private static final String PASSWORD = "пароль \"с\" $ = \\ and spaces";
    private static final Path FILES = Project.scratch("logins");
    private static final Tokens ISSUER = new Tokens();
    private static Node node;

    @BeforeAll
    static void start() throws IOException {
        node = Kdc.SHARED.enrol(new Node());
        node.properties().mutualTls().listener("SASL", "SASL_PLAINTEXT").listener("CONTROLLER", "SASL_PLAINTEXT");
        String kerberos = Kdc.login(Kdc.SHARED.services(), "kafka/localhost");
        String sasl = "listener.name.sasl.";
        node.set("corvid.features", "broker,acl")
                .set("allow.everyone.if.no.acl.found", true)
                .set("super.users", "User:kafka")
                .set("inter.broker.listener.name", "SASL")
                .set(
                        "sasl.kerberos.principal.to.local.rules",
                        "RULE:[2:$1-$2](.*-ops)s/-ops//U,RULE:[2:$1](kafka|HTTP),RULE:[1:$1]")
                .set("listener.name.controller.gssapi.sasl.jaas.config", kerberos)
                .set(sasl + "sasl.enabled.mechanisms", "GSSAPI,PLAIN,SCRAM-SHA-256,OAUTHBEARER")
                .set(sasl + "gssapi.sasl.jaas.config", kerberos)
                .set(
                        sasl + "plain.sasl.jaas.config",
                        MODULES + "plain.PlainLoginModule required user_bob=\"" + node.encrypt(PASSWORD) + "\";")
                .set(sasl + "scram-sha-256.sasl.jaas.config", MODULES + "scram.ScramLoginModule required;")
                .set(sasl + "oauthbearer.sasl.jaas.config", MODULES + "oauthbearer.OAuthBearerLoginModule required;")
                .set(
                        sasl + "oauthbearer.sasl.server.callback.handler.class",
                        MODULES + "oauthbearer.OAuthBearerValidatorCallbackHandler")
                .set(sasl + "oauthbearer.sasl.oauthbearer.jwks.endpoint.url", ISSUER.keys())
                .set(sasl + "oauthbearer.sasl.oauthbearer.expected.issuer", "ours")
                .set(sasl + "oauthbearer.sasl.oauthbearer.expected.audience", "corvid")
                .withEnvironment("KAFKA_OPTS", "-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=" + ISSUER.keys())
                .set("principal.builder.class", "FingerprintKafkaPrincipalBuilder")
                .set("corvid.http.listener", "https://127.0.0.1:" + node.httpPort())
                .set("corvid.http.authentication", "Password, certificate ,kerberos")
                .set("corvid.http.ssl.keystore.type", "PEM")
                .set(
                        "corvid.http.ssl.keystore.location",
                        Certificates.SERVER.writeKeystore(FILES.resolve("http.pem"), "PEM"))
                .set("corvid.http.ssl.cipher.suites", "TLS_AES_256_GCM_SHA384,TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384")
                .set("corvid.http.kerberos.keytab", Kdc.SHARED.services())
                .set("corvid.http.kerberos.principal", "HTTP/localhost@" + Kdc.REALM)
                .set(
                        "corvid.tls.crl.location",
                        Files.writeString(FILES.resolve("crl"), Certificates.AUTHORITY.revoking()))
                .set("corvid.tls.reload.delay.ms", 300)
                .start();
        node.cli("bundle", "install", TestJars.bundle(WhoAmI.class, "com.example.whoami", "1", Map.of()))
                .assertSucceeded();
    }

    @AfterAll
    static void noPasswordWasWritten() {
        try (Node closing = node) {
            closing.assertHasNoTraceOf("and spaces", "planted");
        }
    }

    private static Clients sasl() {
        return Clients.plaintext(node.properties().address("SASL")).with("security.protocol", "SASL_PLAINTEXT");
    }

    private static Clients withPassword(String mechanism, String user, String password) {
        return Clients.sasl(
                node.properties().address("SASL"),
                mechanism,
                user,
                password.replace("\\", "\\\\").replace("\"", "\\\""));
    }

    private static void assertLogsInAs(String principal, Clients client) {
        assertThat(node.events("--resource", client.topic()))
                .singleElement()
                .asString()
                .contains("\"principal\":\"" + principal + "\"");
    }

    /** Sends one token in one mechanism, which the node must refuse. */
    private static Errors offer(String mechanism, String token) {
        try (Wire wire = Wire.to(node, "SASL")) {
            Errors handshake = wire.<SaslHandshakeResponse>call(
                            new SaslHandshakeRequest(new SaslHandshakeRequestData().setMechanism(mechanism), (short) 1))
                    .error();
            return handshake != Errors.NONE
                    ? handshake
                    : wire.<SaslAuthenticateResponse>call(new SaslAuthenticateRequest(
                                    new SaslAuthenticateRequestData().setAuthBytes(token.getBytes(UTF_8)), (short) 1))
                            .error();
        }
    }

    private static void assertRefusedAndAudited(Clients client, String reason) {
        assertThatThrownBy(() -> client.admin(admin -> admin.describeCluster().clusterId()))
                .hasRootCauseInstanceOf(SaslAuthenticationException.class);
        node.awaitEvent("login.failure", "\"SASL\"", "SASL_AUTHENTICATION_FAILED", "127.0.0.1", reason);
    }

    /** The body, a space and the status. */
    private static String curl(Map<String, String> environment, String path, Object... options) {
        return Curl.run(
                        environment,
                        "--write-out",
                        " %{http_code}",
                        List.of(options),
                        "https://localhost:" + node.httpPort() + path)
                .out();
    }

    private static String whoIs(Object... options) {
        return curl(Map.of(), "/whoami", options);
    }

    private static String whoIs(Certificates client) {
        return whoIs("--cert", client.certificateFile(), "--key", client.keyFile());
    }

    @Test
    void kerberosServesJavaAndLibrdkafkaAlsoAfterTheCoreIsReplaced() {
        Clients erin = sasl().with(Kdc.SHARED.client("erin/ops"));
        assertLogsInAs("User:ERIN", erin);

        node.cli("bundle", "install", Archive.shared().bundle("kafka-runtime")).assertSucceeded();

        String topic = erin.topic();
        Program.start(
                        Kdc.SHARED.environment("frank"),
                        "kcat",
                        "-P",
                        "-t",
                        topic,
                        "-b",
                        "localhost:" + node.properties().port("SASL"),
                        "-X",
                        "security.protocol=SASL_PLAINTEXT",
                        "-X",
                        "sasl.kerberos.min.time.before.relogin=0",
                        "-X",
                        "message.timeout.ms=60000")
                .type("from librdkafka\n")
                .finish()
                .assertSucceeded();
        assertThat(erin.values(topic)).containsExactly("from librdkafka");
    }

    @Test
    void aBadKerberosTokenAndAnUnknownMechanismAreAudited() {
        assertThat(offer("GSSAPI", "planted")).isEqualTo(Errors.SASL_AUTHENTICATION_FAILED);
        assertThat(offer("CRAM-MD5", "planted")).isEqualTo(Errors.UNSUPPORTED_SASL_MECHANISM);

        node.awaitEvent("login.failure", "mechanism GSSAPI", "Defective token");
        node.awaitEvent("login.failure", "UNSUPPORTED_SASL_MECHANISM");
    }

    @Test
    void aKerberosPrincipalThatNoRuleNamesIsRefusedAndAudited() {
        assertRefusedAndAudited(
                sasl().with(Kdc.SHARED.client("ivan/guest")),
                "No rule in sasl.kerberos.principal.to.local.rules names ivan/guest");
    }

    @Test
    void aRefusedTokenFailsTheLoginWhetherOrNotTheClientAcknowledgesIt() {
        assertThat(offer("OAUTHBEARER", "n,,\u0001auth=Bearer planted\u0001\u0001"))
                .isEqualTo(Errors.SASL_AUTHENTICATION_FAILED);

        node.awaitEvent("login.failure", "invalid_token");
    }

    @Test
    void plainTakesAPasswordOfAnyCharactersFromAPlaceholder() {
        assertLogsInAs("User:bob", withPassword("PLAIN", "bob", PASSWORD));
        assertRefusedAndAudited(withPassword("PLAIN", "planted", "planted"), "Invalid username or password");
    }

    @Test
    void scramWorks() {
        node.clients()
                .admin(admin -> admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                                "carol", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096), "planted")))
                        .all());
        Poll.eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertLogsInAs("User:carol", withPassword("SCRAM-SHA-256", "carol", "planted")));
        assertRefusedAndAudited(withPassword("SCRAM-SHA-256", "carol", "planted-wrong"), "SCRAM-SHA-256");
    }

    @Test
    void nobodyButANodeSetsANodesPassword() {
        UserScramCredentialUpsertion password = new UserScramCredentialUpsertion(
                "kafka", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096), "planted");

        assertThatThrownBy(() -> node.clients()
                        .admin(admin -> admin.alterUserScramCredentials(List.of(password))
                                .all()))
                .hasRootCauseInstanceOf(ClusterAuthorizationException.class);
    }

    @Test
    void onlyOurIssuersTokensForOurAudienceCount() {
        assertLogsInAs("User:dave", sasl().with(ISSUER.client("dave", "ours", "corvid")));
        assertRefusedAndAudited(sasl().with(ISSUER.client("dave", "ours", "another")), "invalid_token");
        assertRefusedAndAudited(sasl().with(ISSUER.client("dave", "theirs", "corvid")), "invalid_token");
        assertRefusedAndAudited(sasl().with(new Tokens().client("dave", "ours", "corvid")), "invalid_token");
    }

    @Test
    void aListenerThatWouldTakeUnsignedTokensCannotBeAdded() {
        Map<String, String> settings = Map.of(
                "listeners", node.properties().get("listeners") + ",LAX://127.0.0.1:" + Ports.free(),
                "listener.security.protocol.map",
                        node.properties().get("listener.security.protocol.map") + ",LAX:SASL_PLAINTEXT",
                "listener.name.lax.sasl.enabled.mechanisms", "OAUTHBEARER",
                "listener.name.lax.oauthbearer.sasl.jaas.config",
                        MODULES + "oauthbearer.OAuthBearerLoginModule required;");
        List<AlterConfigOp> changes = settings.entrySet().stream()
                .map(each ->
                        new AlterConfigOp(new ConfigEntry(each.getKey(), each.getValue()), AlterConfigOp.OpType.SET))
                .toList();

        assertThatThrownBy(() -> node.clients()
                        .admin(admin -> admin.incrementalAlterConfigs(
                                        Map.of(new ConfigResource(ConfigResource.Type.BROKER, "1"), changes))
                                .all()))
                .hasMessageContaining("tokens that nobody has signed");
    }

    @Test
    void theBuilderThatUsersKnowNamesBySerialNumber() {
        assertLogsInAs("User:" + Certificates.CLIENT.serial(), node.tlsClients());
    }

    @Test
    void httpNeedsALoginButForHealthChecks() {
        assertThat(curl(Map.of(), "/health/ready")).endsWith(" 200");
        assertThat(curl(Map.of(), "/nothing")).endsWith(" 401");
        assertThat(whoIs("--include")).contains("Negotiate, Basic").endsWith(" 401");
        assertThat(whoIs("--user", "admin:admin")).endsWith(" 401");
        assertThat(whoIs("--header", "Authorization: Negotiate cGxhbnRlZA==")).endsWith(" 401");
        assertThat(whoIs("--header", "Authorization: Basic planted!")).endsWith(" 401");
        node.awaitEvent("login.failure", "\"http\"", "HTTP_LOGIN_FAILED", "Invalid user name or password");
    }

    @Test
    void httpTakesKerberosWithKafkasRules() {
        assertThat(curl(Kdc.SHARED.environment("gina/ops"), "/whoami", "--negotiate", "--user", ":"))
                .isEqualTo("User:GINA 200");
    }

    @Test
    void httpTakesCertificatesUntilTheyAreRevokedAndReloadsItsOwn() throws IOException {
        Certificates leaver = Certificates.AUTHORITY.issue("leaver");
        assertThat(whoIs(leaver)).isEqualTo("User:" + leaver.serial() + " 200");
        assertThat(whoIs(Certificates.IMPOSTOR)).isEqualTo(" 000");

        Files.writeString(FILES.resolve("crl"), Certificates.AUTHORITY.revoking(leaver));
        Certificates renewed = Certificates.AUTHORITY.issue("broker");
        renewed.writeKeystore(FILES.resolve("http.pem"), "PEM");

        Poll.eventually().until(() -> whoIs(leaver).equals(" 000"));
        Poll.eventually()
                .until(() -> Certificates.CLIENT.serialAt(node.httpPort()).equals(renewed.serial()));
        node.awaitEvent("login.failure", "\"http\"", "is revoked");
    }

    @Test
    void httpOffersOnlyTheListedSuitesAndNothingOld() {
        assertThat(whoIs("--tls-max", "1.2", "--ciphers", "ECDHE-ECDSA-AES256-GCM-SHA384"))
                .endsWith(" 401");
        assertThat(whoIs("--tls-max", "1.2", "--ciphers", "ECDHE-ECDSA-AES128-GCM-SHA256"))
                .isEqualTo(" 000");
        node.cli("config", "set", "corvid.http.ssl.enabled.protocols=TLSv1.1,TLSv1.2")
                .assertFailedWith("corvid.http.ssl.enabled.protocols has TLSv1.1", "rolled back");
    }

    @Test
    @Tag("slow")
    void usersComeChangeAndGoAndNobodyReadsTheirHashes() {
        assertThat(node.cliTyping(PASSWORD + "\r\n", "user", "add", "Йозеф")
                        .assertSucceeded()
                        .out())
                .contains("Added User:Йозеф");
        assertThat(whoIs("--user", "Йозеф:" + PASSWORD)).isEqualTo("User:Йозеф 200");
        node.cliTyping("short\n", "user", "add", "Йозеф").assertFailedWith("8 to 1024");
        node.cliTyping("planted-anew\n", "user", "add", "Йозеф").assertSucceeded();
        assertThat(whoIs("--user", "Йозеф:" + PASSWORD)).endsWith(" 401");
        assertThat(node.cli("user", "list", "--json").json().findValuesAsText("name"))
                .containsExactly("Йозеф");

        node.clients().grant(User.acl("User:*", AclPermissionType.ALLOW, AclOperation.ALL, "__corvid_users"));
        assertThatThrownBy(() -> node.clients().values("__corvid_users"))
                .isInstanceOf(TopicAuthorizationException.class);

        node.cli("user", "remove", "Йозеф").assertSucceeded();
        assertThat(whoIs("--user", "Йозеф:planted-anew")).endsWith(" 401");
        assertThat(new AuditTrail(node).story("Йозеф"))
                .containsExactly("user.add success", "user.alter success", "user.remove success");
    }
}
