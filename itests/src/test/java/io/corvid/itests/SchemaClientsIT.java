package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import io.corvid.itests.support.AuditTrail;
import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Kdc;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Orders;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The schema commands and the serializers in {@code clients/}, at a registry with TLS and each kind of login. */
class SchemaClientsIT {
    private static final String PASSWORD = "пароль: long & odd";
    private static final int PORT = Ports.free();
    private static final String URL = "https://localhost:" + PORT;
    private static final String SUM = "{\"name\":\"sum\",\"type\":\"int\"}";
    private static final String NOTE = "{\"name\":\"note\",\"type\":\"string\",\"default\":\"\"}";
    private static final List<Object> AS_CLIENT = List.of(
            "--keystore",
            Certificates.CLIENT.writeKeystore(Project.scratch("client").resolve("client.pem"), "PEM"));
    private static Node node;

    @BeforeAll
    static void start() {
        node = Kdc.SHARED
                .enrol(new Node())
                .set("corvid.features", "broker,registry")
                .set("corvid.registry.listener", "https://127.0.0.1:" + PORT)
                .set("corvid.registry.authentication", "certificate,kerberos,password")
                .set("corvid.registry.kerberos.keytab", Kdc.SHARED.services())
                .set("corvid.registry.kerberos.principal", "HTTP/localhost@" + Kdc.REALM);
        Certificates.SERVER.settings().forEach((key, value) -> node.set("corvid.registry." + key, value));
        node.start().cliTyping(PASSWORD + "\n", "user", "add", "billing").assertSucceeded();
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    private static Path file(String name, String text) {
        return Unchecked.get(() -> Files.writeString(Project.scratch("schema").resolve(name), text));
    }

    private static Path payment(String... fields) {
        return file(
                "payment.avsc",
                "{\"type\":\"record\",\"name\":\"Payment\",\n\"fields\":[" + String.join(",\n", fields) + "]}\n");
    }

    private static Result local(Object... words) {
        return node.cli("schema", List.of(words));
    }

    /** With no data directory. */
    private static Program remote(Map<String, String> environment, Object... words) {
        return Program.start(
                environment,
                Archive.shared().corvid(),
                "schema",
                List.of(words),
                "--url",
                URL,
                "--truststore",
                Certificates.AUTHORITY.certificateFile());
    }

    private static Result asBilling(Object... words) {
        return remote(Map.of(), List.of(words), "--user", "billing")
                .type(PASSWORD + "\r\n")
                .finish();
    }

    private static Result asClient(Object... words) {
        return remote(Map.of(), List.of(words), AS_CLIENT).finish();
    }

    @Test
    void aSchemaIsRegisteredCheckedAndListedThroughTheSocket() throws IOException {
        String subject = "отдел/pay?ments 100%";
        Path first = payment(SUM);
        Path fromWindows =
                file("PAYMENT.AVSC", "\uFEFF" + Files.readString(first).replace("\n", "\r\n"));
        Path breaking = payment(SUM, "{\"name\":\"payer\",\"type\":\"string\"}");

        assertThat(local("check", subject, first).assertSucceeded().out()).contains("is compatible", "no version yet");
        int id = local("register", subject, first, "--json")
                .assertSucceeded()
                .json()
                .get("id")
                .asInt();
        assertThat(local("register", subject, fromWindows).assertSucceeded().out())
                .endsWith("is version 1 of " + subject + ", with id " + id + ".\n");

        Result verdict = local("check", subject, breaking);
        assertThat(verdict.status()).isOne();
        assertThat(verdict.out())
                .contains(
                        "is not compatible",
                        "(BACKWARD)",
                        "payer",
                        "against version 1",
                        "READER_FIELD_MISSING_DEFAULT_VALUE",
                        "Remedy: ");
        local("register", subject, breaking).assertFailedWith("is not compatible", "payer", "Remedy: ");
        assertThat(local("list", subject).assertSucceeded().out())
                .matches("VERSION +ID +TYPE +GUID\n1 +" + id + " +AVRO +\\S{36}\n");
        assertThat(local("list").out().lines()).contains(subject);
    }

    @Test
    void checkTellsABadSchemaFromAQuestionThatCouldNotBeAsked() {
        Result invalid = asClient("check", "s", payment("{\"name\":\"a\",\"type\":\"nothing\"}"), "--json");
        Result ambiguous = local("check", "s", file("s.json", "{\"type\":\"string\"}"));
        Result anonymous = remote(Map.of(), "check", "s", payment(SUM)).finish();
        Result unreachable = local("check", "s", payment(SUM), "--url", "http://127.0.0.1:" + Ports.free());

        assertThat(invalid.json().get("is_compatible").asBoolean(true)).isFalse();
        assertThat(invalid.json().get("messages").toString()).contains("nothing");
        ambiguous.assertFailedWith("--type avro or --type json");
        anonymous.assertFailedWith("login", "--user");
        unreachable.assertFailedWith("cannot be reached");
        assertThat(Stream.of(invalid, ambiguous, anonymous, unreachable).map(Result::status))
                .containsExactly(1, 2, 3, 3);
    }

    @Test
    @Tag("slow")
    void aProposalGetsItsIdOnceEveryConsumerHasApproved() {
        Path next = payment(SUM, NOTE);
        local("consumers", "pay", "User:billing", "User:CN=client").assertSucceeded();

        Result waiting = asClient("register", "pay", next, "--json").assertFailedWith("User:billing");
        String first = waiting.json().get("proposal").asText();
        assertThat(waiting.json().has("id")).isFalse();
        local("approve", "pay", first).assertFailedWith("consumer");
        asBilling("reject", "pay", first, "--reason", "Not before \u001b[2JMay").assertSucceeded();
        assertThat(local("proposals").out())
                .contains("pay  ", "rejected", "User:billing rejected " + first, "May")
                .doesNotContain("\u001b");
        assertThat(asClient("withdraw", "pay", first).assertSucceeded().out()).contains("is withdrawn");

        Result again = asClient("register", "pay", next, "--json").assertFailedWith("User:billing");
        String proposal = again.json().get("proposal").asText();
        assertThat(proposal).isNotEqualTo(first);
        assertThat(remote(
                                Map.of("CORVID_PASSWORD", PASSWORD),
                                "approve",
                                "pay",
                                proposal.substring(0, 8),
                                "--user",
                                "billing")
                        .finish()
                        .assertSucceeded()
                        .out())
                .contains("It waits for User:CN=client.");
        assertThat(asClient("approve", "pay", proposal).assertSucceeded().out()).contains("is approved");
        assertThat(asClient("register", "pay", next).assertSucceeded().out()).contains("version 1 of pay, with id");

        assertThat(new AuditTrail(node).story("pay", "principal"))
                .containsSubsequence(
                        "schema.propose success User:CN=client",
                        "schema.reject success User:billing",
                        "schema.withdraw success User:CN=client",
                        "schema.propose success User:CN=client",
                        "schema.approve success User:billing",
                        "schema.approve success User:CN=client",
                        "schema.register success User:CN=client")
                .anyMatch(event -> event.startsWith("schema.consumers success"));
    }

    @Test
    @Tag("slow")
    void consumersAreShownAndCleared() {
        local("consumers", "open", "User:a", "User:b").assertSucceeded();
        assertThat(local("consumers", "open").out()).isEqualTo("User:a\nUser:b\n");
        assertThat(local("check", "open", payment(SUM)).assertSucceeded().out()).contains("approval of User:a; User:b");

        local("consumers", "open", "User:a", "--clear").assertFailedWith("not both");
        local("consumers", "open", "--clear").assertSucceeded();

        local("register", "open", payment(SUM)).assertSucceeded();
    }

    @Test
    void aKerberosTicketLogsIn() {
        remote(
                        Kdc.SHARED.afterKinit("karl"),
                        "register",
                        "by-ticket",
                        Orders.FILES.resolve("order.schema.json"),
                        "--kerberos")
                .finish()
                .assertSucceeded();

        node.awaitEvent("schema.register", "by-ticket", "User:karl");
    }

    @Test
    @Tag("slow")
    void aLoginThatCannotWorkSaysWhy() {
        remote(Map.of("CORVID_PASSWORD", "not the password"), "list", "--user", "billing")
                .finish()
                .assertFailedWith("refused");
        remote(Map.of("KRB5CCNAME", "FILE:" + Project.scratch("none").resolve("cache")), "list", "--kerberos")
                .finish()
                .assertFailedWith("kinit");
        remote(Map.of("CORVID_KEYSTORE_PASSWORD", "wrong"), "list", "--keystore", Certificates.CLIENT.keystore())
                .finish()
                .assertFailedWith("--keystore ", "CORVID_KEYSTORE_PASSWORD");
        local("list", "--url", URL).assertFailedWith("TLS", "truststore");
        local("list", "--user", "billing").assertFailedWith("need --url");
        assertThat(local("list", "--url", URL.replace("//", "//billing:secret@"))
                        .assertFailedWith("Use --user")
                        .err())
                .doesNotContain("secret");
    }

    @Test
    @Tag("slow")
    void aSchemaOfAlmostAMegabyteGoesThroughTheSocket() {
        String doc = "x".repeat(900_000);
        local("register", "large", payment("{\"name\":\"a\",\"type\":\"int\",\"doc\":\"" + doc + "\"}"))
                .assertSucceeded();

        assertThat(local("list", "large", "--json").json().at("/0/schema").asText())
                .contains(doc);
    }

    @Test
    void anApplicationNeedsOnlyTheJarsInClients() {
        local("register", "address", Orders.FILES.resolve("address.avsc")).assertSucceeded();
        int id = local(
                        "register",
                        "avro-value",
                        Orders.FILES.resolve("order.avsc"),
                        "--reference",
                        "shop.Address=address:1",
                        "--json")
                .assertSucceeded()
                .json()
                .get("id")
                .asInt();
        List<String> topics =
                Stream.of("avro", "json-header").map(node.clients()::create).toList();
        Clients clients = node.clients()
                .with(Map.of(
                        "schema.registry.url",
                        "https://localhost:" + Ports.free() + "," + URL,
                        "schema.registry.ssl.truststore.type",
                        "PEM",
                        "schema.registry.ssl.truststore.location",
                        Certificates.AUTHORITY.certificateFile()));

        Orders.java(clients.with("basic.auth.user.info", "billing:" + PASSWORD), "write", topics)
                .assertSucceeded();

        Clients withCertificate = clients.with(Map.of(
                "schema.registry.ssl.keystore.location",
                Certificates.CLIENT.keystore(),
                "schema.registry.ssl.keystore.password",
                Certificates.PASSWORD));
        Orders.assertRead(Orders.java(withCertificate, "read", topics), topics);
        assertThat(local("list", "avro-value", "--json").json().findValuesAsText("id"))
                .containsExactly("" + id);
    }
}
