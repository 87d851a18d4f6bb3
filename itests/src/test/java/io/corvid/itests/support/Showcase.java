package io.corvid.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.serde.encrypted.EncryptedSerializer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.resource.ResourceType;

/** A node with every feature that the console and the metrics show, and with a bank's made-up data in it. */
public final class Showcase implements AutoCloseable {
    /**
     * It is in the messages of {@code payments.refunds}, and in the failure of the connector {@code refunds-export}.
     */
    public static final String CONTENT = "DE89370400440532013000";

    /** The name of a group, a subject, a user and a connector, and a message's key, value and header. */
    public static final String MARKUP = "<img src=x onerror=alert(1)><b>bold";

    private static final String PAYMENT = """
            {"type": "record", "name": "Payment", "namespace": "bank.payments", "fields": [
              {"name": "id", "type": "long"}, {"name": "merchant", "type": "string"},
              {"name": "cents", "type": "%s"}, {"name": "currency", "type": "string"}%s]}""";
    private static final String CHANNEL =
            ", {\"name\": \"channel\", \"type\": [\"null\", \"string\"], \"default\": null}";
    private static final String COUNTRY = ", {\"name\": \"country\", \"type\": \"string\", \"default\": \"DE\"}";
    private static final List<String> MERCHANTS = List.of("Corner Bakery", "City Transit", "Café Über", "Fuel 24");
    private static final Map<String, Integer> PARTITIONS = Map.of(
            "payments.authorized",
            6,
            "payments.refunds",
            3,
            "ledger.entries",
            12,
            "cards.sealed",
            1,
            "customers.profiles",
            3,
            "fraud.scores",
            6,
            "notifications.email",
            2,
            "fx.rates",
            1,
            "support.tickets",
            1);

    public final S3 s3 = new S3();
    public final Node source = new Node();
    public final Node node = TieredTopic.hurried(
                    User.guardedNode(
                            "broker,acl,restricted,audit-log,registry,metrics,console,connect,s3-archive,s3-tiered"),
                    s3)
            .set("allow.everyone.if.no.acl.found", true)
            .withEnvironment("KAFKA_HEAP_OPTS", "-Xmx768M");
    public final Registry registry = Registry.on(node);
    public final Connect connect = Connect.on(node);
    public final Clients clients = node.clients();
    public final Path lines = Project.scratch("lines").resolve("rates.txt");
    public final Console root;

    private final AtomicBoolean closed = new AtomicBoolean();

    /** There is a user of each role, with that role's name. */
    public Showcase() {
        MirrorFile file = new MirrorFile()
                .cluster("frankfurt", source.clients())
                .cluster("dublin", clients)
                .flow("frankfurt", "dublin");
        source.launch();
        node.set("corvid.features", node.properties().get("corvid.features") + ",mirror")
                .set("corvid.mirror.config", file.write());
        root = Console.firstAdministrator(node.start());
        source.awaitReady().clients().create("trades.executed");
        source.clients().send("trades.executed", Clients.numbered(500, 200));
        Console.ROLES.forEach(role -> root.add(role, role));
        root.add("team-fraud", "viewer", "developer:fraud.*,fraud-*");
        root.call("POST user?name=" + Registry.encode("CN=" + MARKUP), Map.of("roles", List.of("auditor")))
                .ok();
        makeTopics();
        makeSchemas();
        makeRules();
        makeConnectors();
        node.cli("archive", "create", "payments", "--topics", "payments\\..*", "--flush-interval", "1")
                .assertSucceeded();
    }

    private void makeTopics() {
        clients.admin(admin -> admin.createTopics(PARTITIONS.entrySet().stream()
                        .map(each -> new NewTopic(each.getKey(), each.getValue(), (short) 1)
                                .configs(
                                        each.getKey().startsWith("customers")
                                                ? Map.of("cleanup.policy", "compact")
                                                : Map.of()))
                        .toList())
                .all());
        List<Header> headers = List.of(
                new RecordHeader("trace-id", bytes("4bf92f3577b34da6")), new RecordHeader(MARKUP, bytes(MARKUP)));
        Raw.send(
                clients,
                IntStream.range(0, 120)
                        .mapToObj(i -> new ProducerRecord<>(
                                "payments.refunds",
                                null,
                                bytes("refund-" + (48_200 + i)),
                                bytes(("{\"payment\":90071992547409%05d,\"iban\":\"%s\",\"amount\":%d.50,"
                                                + "\"merchant\":\"%s\",\"partial\":%b}")
                                        .formatted(i, CONTENT, 7 * i + 3, MERCHANTS.get(i % 4), i % 3 == 0)),
                                headers.subList(0, 1))));
        Raw.send(
                clients,
                Stream.of(
                        new ProducerRecord<>("support.tickets", 0, bytes(MARKUP), bytes(MARKUP), headers),
                        new ProducerRecord<>(
                                "support.tickets", bytes("scan"), new byte[] {(byte) 0x89, 'P', 'N', 'G', 0, 2}),
                        new ProducerRecord<>(
                                "support.tickets", bytes("log"), bytes("A very long line. ".repeat(50_000))),
                        new ProducerRecord<>("support.tickets", bytes("closed"), null)));
        try (EncryptedSerializer<byte[]> sealer = new EncryptedSerializer<>()) {
            sealer.configure(
                    Map.of(
                            "corvid.encryption.secret",
                            Base64.getEncoder().encodeToString(bytes("0123456789abcdefghijklmnopqrstuv"))),
                    false);
            Raw.send(
                    clients,
                    Stream.of(new ProducerRecord<>(
                            "cards.sealed", bytes("card-1"), sealer.serialize("cards.sealed", bytes("4111")))));
        }
        new Group(clients, "refunds-reporting").commit("payments.refunds", 4);
        new Group(clients, MARKUP).commit("support.tickets", 4);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private void makeSchemas() {
        String subject = "payments.authorized-value";
        registry.register(subject, PAYMENT.formatted("int", ""));
        registry.register(subject, PAYMENT.formatted("long", CHANNEL));
        registry.put(
                        "/subjects/" + subject + "/consumers",
                        Map.of("consumers", List.of("User:developer", "User:ledger")))
                .ok();
        registry.offer(subject, Map.of("schema", PAYMENT.formatted("long", CHANNEL + COUNTRY)))
                .assertRefused(409, "consent");
        registry.registerJson("payments.refunds-value", "{\"type\":\"object\",\"required\":[\"payment\",\"amount\"]}");
        registry.registerJson(MARKUP, "{\"title\":\"" + MARKUP + "\"}");
        for (int i = 0; i < 8; i++) {
            String payment = "{\"id\":%d,\"merchant\":\"%s\",\"cents\":%d,\"currency\":\"EUR\",\"channel\":\"card\"}"
                    .formatted(9_007_199_254_740_993L + i, MERCHANTS.get(i % 4), 1250 + 377 * i);
            root.call(
                            "POST message?name=payments.authorized",
                            Map.of(
                                    "key",
                                    "pay-" + i,
                                    "keyEncoding",
                                    "text",
                                    "value",
                                    payment,
                                    "valueEncoding",
                                    "schema"))
                    .ok();
        }
    }

    private void makeRules() {
        root.call("POST topic/policy?name=payments.authorized", Map.of("policies", "schema"))
                .ok();
        root.call("POST topic/policy?name=cards.sealed", Map.of("policies", "encrypted"))
                .ok();
        root.call(
                        "POST quota",
                        Map.of(
                                "entity",
                                Map.of("user", "CN=reporting"),
                                "limits",
                                Map.of("consumer_byte_rate", 10 << 20)))
                .ok();
        User billing = new User("billing");
        clients.grant(
                billing.may(AclOperation.READ, ResourceType.TOPIC, "invoices.*"),
                billing.may(AclOperation.READ, ResourceType.GROUP, "billing-*"),
                billing.may(AclOperation.WRITE, "statements"),
                User.acl("User:" + MARKUP, AclPermissionType.DENY, AclOperation.ALL, "salaries"));
        Path policy = lines.resolveSibling("policy.yaml");
        Unchecked.run(() -> Files.writeString(policy, """
                version: 1
                rules:
                  no-salaries-from-the-guest-network:
                    effect: deny
                    principals: ["*"]
                    operations: [all]
                    resources: [topic:salaries]
                    networks: [10.1.0.128/25]
                """));
        node.cli("access", "apply", policy).assertSucceeded();
    }

    private void makeConnectors() {
        Unchecked.run(() -> Files.writeString(lines, "EUR/USD 1.0842\n"));
        connect.create(
                "rates-import",
                Map.of(
                        "connector.class",
                        "LineSource",
                        "file",
                        lines.toString(),
                        "topic",
                        "fx.rates",
                        "connection.password",
                        "a stored password",
                        "note",
                        "$${not:a-secret}"));
        connect.create(
                "refunds-export",
                Map.of(
                        "connector.class",
                        "LineSource",
                        "file",
                        lines.resolveSibling(CONTENT).toString(),
                        "topic",
                        "fx.rates"));
        connect.create(MARKUP, Map.of("connector.class", "LineSource", "file", lines.toString(), "topic", "fx.rates"));
        connect.awaitTask("rates-import", "RUNNING");
        connect.awaitTask("refunds-export", "FAILED");
    }

    /** Until it is closed, a producer writes in waves, one group keeps up, and another falls behind. */
    public void startTraffic() {
        List<String> topics = List.of(
                "ledger.entries",
                "ledger.entries",
                "ledger.entries",
                "fraud.scores",
                "fraud.scores",
                "notifications.email");
        Thread thread = new Thread(() -> {
            Clients reading = clients.with("auto.commit.interval.ms", 500);
            try (Producer<String, String> producer = clients.producer();
                    Consumer<String, String> quick = reading.with(Map.of(
                                    "group.id", "ledger-poster", "client.id", "poster-1", "max.poll.records", 5000))
                            .consumer();
                    Consumer<String, String> slow = reading.with(
                                    Map.of("group.id", "fraud-review", "client.id", "review-1", "max.poll.records", 14))
                            .consumer()) {
                quick.subscribe(List.of("ledger.entries", "notifications.email"));
                slow.subscribe(List.of("fraud.scores"));
                for (int tick = 0; !closed.get(); tick++) {
                    for (int i = 0; i < 50 + 25 * Math.sin(tick / 45.0) + 8 * Math.sin(tick / 11.0); i++) {
                        producer.send(new ProducerRecord<>(
                                topics.get(i % topics.size()),
                                "account-" + i,
                                "{\"cents\":%d,\"memo\":\"%s\"}".formatted(tick * i, "x".repeat(200))));
                    }
                    quick.poll(Duration.ZERO);
                    slow.poll(Duration.ZERO);
                    LockSupport.parkNanos(200_000_000);
                }
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        closed.set(true);
        node.close();
        source.close();
        s3.close();
    }
}
