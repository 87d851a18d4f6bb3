package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.plugins.ticker.Stamp;
import io.corvid.itests.plugins.ticker.Ticker;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.AuditTrail;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Connect;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Pipeline;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.User;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.connect.source.SourceConnector;
import org.apache.kafka.connect.transforms.Transformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A worker beside a lone broker, with no file of its own. Its callers log in by certificate. */
class ConnectIT {
    private static final User OWNER = new User("owner");
    private static final String SECRET = "what only the two connectors know";

    private static Node node;
    private static Registry registry;
    private static Connect owner;
    private static String placeholder;

    private final Pipeline lines = Pipeline.through(node.clients().topic());

    @BeforeAll
    static void start() {
        node = User.guardedNode("broker,acl,registry,connect")
                .set("super.users", "User:ANONYMOUS;" + OWNER.principal())
                .set("corvid.secrets.network.allowed", "encrypted:*");
        registry = Registry.on(node);
        owner = Connect.securelyOn(node).as(OWNER);
        placeholder = node.encrypt(SECRET);
        node.start();
    }

    @AfterEach
    void deleteConnectors() {
        owner.api().get("/connectors").ok().forEach(name -> owner.delete(name.asText()));
    }

    @AfterAll
    static void stop() {
        try (Node running = node) {
            running.stop().assertHasNoTraceOf(SECRET);
        }
    }

    @Test
    void linesRoundTripEncryptedAlsoWhileTheConverterIsReplaced() {
        lines.encrypted(placeholder).startOn(owner).write("first salary").await("first salary");

        Path newer = TestJars.edited(
                Archive.shared().bundle("serde-encrypted"),
                Map.of("Bundle-Version", "9.0.0", "Implementation-Version", "9.0.0"));
        node.cli("bundle", "install", newer).assertSucceeded();
        lines.write("second salary").await("first salary", "second salary");

        assertThat(owner.api().get("/connector-plugins?connectorsOnly=false").body())
                .containsOnlyOnce("EncryptedConverter")
                .contains("EncryptedConverter\",\"type\":\"converter\",\"version\":\"9.0.0\"");
        assertThat(node.clients().values(lines.topic())).hasSize(2);
        node.assertHasNoTraceOf("salary", SECRET);
    }

    @Test
    void aSinkThatCannotDecryptFailsAndPassesNothingOn() {
        owner.create(lines.sourceName(), lines.encrypted(placeholder).source());
        owner.create(
                lines.sinkName(),
                lines.encrypted("another secret that is long enough").sink());
        lines.write("unreadable");

        assertThat(owner.awaitTask(lines.sinkName(), "FAILED").get("trace").asText())
                .contains("DecryptionException", lines.topic());
        assertThat(lines.output()).isEmptyFile();
        node.awaitStatus("Connectors that have failed: " + lines.sinkName());
    }

    @Test
    @Tag("slow")
    void aTolerantSinkSetsAsideWhatItCannotDecrypt() {
        String deadLetters = node.clients().topic();
        node.clients().send(lines.topic(), List.of("forged"));
        lines.encrypted(placeholder)
                .with("errors.tolerance", "all")
                .with("errors.deadletterqueue.topic.name", deadLetters)
                .startOn(owner)
                .write("genuine")
                .await("genuine");
        Poll.eventually()
                .untilAsserted(
                        () -> assertThat(node.clients().values(deadLetters)).containsExactly("forged"));
    }

    @Test
    @Tag("slow")
    void theSchemaConverterWorksInsideTheEncryptedOne() {
        lines.with("value.converter", "io.corvid.serde.schema.SchemaConverter")
                .with("value.converter.schema.registry.url", registry.url())
                .encrypted(placeholder)
                .startOn(owner)
                .write("typed")
                .await("typed");
        assertThat(registry.get("/subjects").body()).contains(lines.topic() + "-value");
    }

    private static Path tickerBundle(String version, String connector) {
        String manifests = "META-INF/services/%s;literal='%s', META-INF/services/%s;literal='%s'"
                .formatted(
                        SourceConnector.class.getName(),
                        connector,
                        Transformation.class.getName(),
                        Stamp.class.getName());
        return TestJars.bundle(
                Ticker.class, "ticker", version, Map.of("-includeresource", manifests, "-metainf-services", "none"));
    }

    private void installTicker(String version) {
        node.cli("bundle", "install", tickerBundle(version, Ticker.class.getName()))
                .assertSucceeded();
    }

    private Map<String, Object> ticks() {
        return Map.of("connector.class", "Ticker", "topic", lines.topic(), "value.converter", Pipeline.STRINGS);
    }

    /** Waits for a new one from this version, and checks that none was skipped. */
    private void awaitTick(String version) {
        int before = node.clients().values(lines.topic()).size();
        List<String> ticks = Poll.eventually()
                .until(
                        () -> node.clients().values(lines.topic()),
                        all -> all.size() > before && all.get(all.size() - 1).startsWith(version));
        List<Integer> counts = ticks.stream()
                .map(tick -> Integer.parseInt(tick.substring(tick.indexOf(' ') + 1)))
                .distinct()
                .toList();
        assertThat(counts)
                .isEqualTo(IntStream.rangeClosed(1, counts.size()).boxed().toList());
    }

    @Test
    void tasksMoveToTheNewCodeOfABundle() {
        Pipeline stamped = Pipeline.through(node.clients().topic())
                .with("transforms", "stamp")
                .with("transforms.stamp.type", Stamp.class.getName());
        assertThat(owner.offer(lines.sourceName(), ticks()).body()).contains("Failed to find any class");
        installTicker("1.0.0");
        owner.create(lines.sourceName(), ticks());
        stamped.startOn(owner).write("a").await("1.0.0 1.0.0 a");
        awaitTick("1.0.0");

        installTicker("2.0.0");
        awaitTick("2.0.0");
        stamped.write("b").await("1.0.0 1.0.0 a", "2.0.0 2.0.0 b");

        node.cli("bundle", "uninstall", "ticker").assertSucceeded();
        assertThat(owner.awaitTask(lines.sourceName(), "FAILED").get("trace").asText())
                .contains("Ticker");
    }

    @Test
    @Tag("slow")
    void aBundleWhosePluginDoesNotLoadIsRolledBackAndAMissingOneIsAwaited() {
        installTicker("1.0.0");
        owner.create(lines.sourceName(), ticks());
        awaitTick("1.0.0");

        node.cli("bundle", "install", tickerBundle("2.0.0", "com.example.Absent"))
                .assertFailedWith("Connect cannot load com.example.Absent", "rolled back");
        awaitTick("1.0.0");

        node.cli("bundle", "uninstall", "ticker").assertSucceeded();
        owner.awaitTask(lines.sourceName(), "FAILED");
        installTicker("3.0.0");
        awaitTick("3.0.0");
        node.cli("bundle", "uninstall", "ticker").assertSucceeded();
    }

    @Test
    void aConnectorFollowsItsAclsAndChangesAreAudited() {
        String name = lines.sourceName();
        String path = "/connectors/" + name;
        Connect alice = owner.as(User.ALICE);
        Connect eve = owner.as(User.EVE);
        node.clients()
                .grant(
                        User.ALICE.may(AclOperation.ALTER, "connector:" + name),
                        User.ALICE.may(AclOperation.CREATE, "connector:" + name));
        Poll.eventually().until(() -> alice.api().get(path + "/offsets").status() == 404);

        alice.create(name, lines.source());
        alice.awaitTask(name, "RUNNING");
        assertThat(alice.api().put(path + "/pause", null).status()).isEqualTo(202);
        assertThat(alice.api().get("/connectors?expand=status&expand=info").body())
                .contains(name)
                .doesNotContain("connector.class");
        alice.api().get(path + "/config").assertRefused(403, "DESCRIBE_CONFIGS", "'connector:" + name + "'");
        alice.api().put(path + "/config", lines.source()).assertRefused(403, "ALTER_CONFIGS");
        alice.offer("another", lines.source()).assertRefused(403, "CREATE");
        alice.api().put("/admin/loggers/root", Map.of("level", "TRACE")).assertRefused(403, "the cluster");
        eve.api().delete(path).assertRefused(403, "User:CN=eve", "DELETE");
        assertThat(eve.api().get("/connectors").ok()).isEmpty();
        owner.api().post(path + "/tasks", List.of()).assertRefused(403, "the group's workers");
        owner.offer(name, lines.source()).assertRefused(409);
        owner.delete(name);

        Poll.eventually()
                .untilAsserted(() -> assertThat(new AuditTrail(node).story(name, "principal", "config/topic"))
                        .contains(
                                "connector.create success User:CN=alice " + lines.topic(),
                                "connector.pause success User:CN=alice",
                                "connector.alter denied User:CN=alice",
                                "connector.delete denied User:CN=eve",
                                "connector.create failure User:CN=owner " + lines.topic(),
                                "connector.delete success User:CN=owner"));
    }

    @Test
    void noAnswerHasASecret() {
        String name = lines.sourceName();
        String path = "/connectors/" + name;
        String created = owner.create(
                        name,
                        lines.with("login", placeholder)
                                .with("db.password", "typed-in-clear")
                                .source())
                .body();
        owner.awaitTask(name, "RUNNING");
        owner.api()
                .send("PATCH", path + "/config", Map.of("file", lines.input() + ".absent"))
                .ok();
        JsonNode failed = owner.awaitTask(name, "FAILED");

        assertThat(failed.get("trace").asText()).contains("db://reader:[hidden]@host");
        assertThat(owner.api().get(path + "/tasks").body()).contains("db://reader:" + placeholder + "@host");
        for (String read : List.of(path, path + "/config", path + "/tasks", "/connectors?expand=info&expand=status")) {
            assertThat(owner.api().get(read).ok() + created)
                    .contains("\"db.password\":\"[hidden]\"")
                    .doesNotContain(SECRET, "typed-in-clear");
        }
        assertThat(node.events("--resource", name).toString()).contains(name).doesNotContain("typed-in-clear");
        owner.api()
                .put(path + "/config", owner.api().get(path + "/config").ok())
                .assertRefused(400, "db.password", "PATCH");
    }

    @Test
    void aPasswordThatIsBuiltIntoATasksSettingIsHiddenAndAnEscapedPlaceholderIsText() {
        lines.with("login", "typed-in-clear $${date:now}")
                .with("db.password", "typed-in-clear")
                .startOn(owner)
                .write("{url}")
                .await("db://reader:typed-in-clear ${date:now}@host");

        assertThat(owner.api()
                        .get("/connectors/" + lines.sourceName() + "/tasks")
                        .body())
                .contains("db://reader:[hidden] ");
    }

    @Test
    void whatAConnectorMayNotReferToIsRefused() {
        Map.of(
                        lines.with("login", "${vault:secret/kafka:password}"), "corvid.secrets.network.allowed",
                        lines.with("other.file", node.configFile().toString()), "a file of the node's",
                        lines.with("config.providers", "file"), "cannot bring providers",
                        lines.with("key.file", node.masterKey().toString()), "a file of the node's")
                .forEach((settings, remedy) ->
                        owner.offer("refused", settings.source()).assertRefused(400, remedy));
        owner.api().post("/connectors", "{\"name\": hunter2}").assertRefused(400, "not valid JSON");
        owner.api().post("/connectors", Map.of("name", Clients.uniqueName())).assertRefused(400, "\"config\"");
    }

    @Test
    @Tag("slow")
    void itStopsBeforeTheBrokerAndGoesOnAfterIt() {
        lines.startOn(owner).write("before").await("before");
        for (String bundle : List.of("broker", "connect", "kafka-runtime")) {
            node.cli("bundle", "restart", bundle).assertSucceeded();
            owner.awaitHealth();
        }
        lines.write("after").await("before", "after");
        assertThat(node.log("server.log")).doesNotContain("still stopping");
    }
}
