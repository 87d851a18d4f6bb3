package io.corvid.itests;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.ArchiveReader;
import io.corvid.itests.support.AuditTrail;
import io.corvid.itests.support.Console;
import io.corvid.itests.support.MirrorFlow;
import io.corvid.itests.support.Poll;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Raw;
import io.corvid.itests.support.Registry;
import io.corvid.itests.support.Scrape;
import io.corvid.itests.support.Showcase;
import io.corvid.itests.support.TieredTopic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the console and the metrics make of connectors, mirrors, archives and tiers. */
@Tag("slow")
class EveryFeatureIT {
    private static final Path MONITORING = Archive.shared().home().resolve("monitoring");
    private static final Pattern METRIC = Pattern.compile("(?<![\\w\"])(?:corvid|kafka|jvm)_[a-z0-9_]+");

    private static Showcase bank;
    private static Console operator;

    @BeforeAll
    static void start() {
        bank = new Showcase();
        operator = bank.root.logIn("operator");
    }

    @AfterAll
    static void stop() {
        bank.close();
    }

    private static Set<String> metricsIn(Path file) throws IOException {
        return METRIC.matcher(Files.readString(file))
                .results()
                .map(MatchResult::group)
                .collect(toSet());
    }

    @Test
    void everyMetricOfTheDashboardTheAlertsAndTheManualExistsAndTheManualHasAllOfOurs() throws IOException {
        // A report must not change how the journal is written afterwards.
        operator.get("archives");
        bank.node
                .cli("archive", "create", "rates", "--topics", "fx.rates", "--wait")
                .assertSucceeded();
        bank.node
                .cli("archive", "restore", "rates", "--prefix", "restored.", "--wait")
                .assertSucceeded();
        assertThat(operator.get("archives").findValuesAsText("stage")).containsExactly("done");
        new TieredTopic(bank.clients, bank.s3).send(2).moveToS3().assertWhole();
        Set<String> documented = metricsIn(Archive.shared().home().resolve("docs/metrics.md"));
        Set<String> named = new HashSet<>(documented);
        named.addAll(metricsIn(MONITORING.resolve("alerts.yaml")));
        named.addAll(metricsIn(MONITORING.resolve("dashboard.json")));

        Poll.eventually()
                .untilAsserted(() -> assertThat(Scrape.of(bank.node).names()).containsAll(named));

        Scrape scrape = Scrape.of(bank.node);
        scrape.assertPassesPromtool();
        assertThat(scrape.names())
                .filteredOn(name -> name.startsWith("corvid_"))
                .isSubsetOf(documented);
        assertThat(scrape.values("corvid_metrics_source_up", Map.of()))
                .hasSizeGreaterThan(5)
                .containsOnly(1.0);
        assertThat(scrape.value("corvid_archive_restore_stage", Map.of("stage", "done")))
                .isOne();
        Poll.eventually().until(() -> Scrape.of(bank.node).value("corvid_tiered_remote_bytes", Map.of()) > 2_000_000);
    }

    @Test
    void promtoolAcceptsTheRulesAndEachQueryOfTheDashboardAndTheAlertsFireAsMeant() throws IOException {
        Path folder = Project.scratch("rules");
        List<Map<String, String>> queries = new ObjectMapper()
                .readTree(MONITORING.resolve("dashboard.json").toFile()).findValuesAsText("expr").stream()
                        .map(query -> Map.of("alert", "Panel", "expr", query.replace("$__rate_interval", "5m")))
                        .toList();
        new ObjectMapper()
                .writeValue(
                        folder.resolve("panels.json").toFile(),
                        Map.of("groups", List.of(Map.of("name", "panels", "rules", queries))));
        Files.copy(MONITORING.resolve("alerts.yaml"), folder.resolve("alerts.yaml"));
        Files.copy(Project.ROOT.resolve("itests/src/test/resources/alert-cases.yaml"), folder.resolve("cases.yaml"));

        assertThat(queries).hasSizeGreaterThan(20);
        Program.run("promtool", "check", "rules", "--lint=none", folder.resolve("panels.json"))
                .assertSucceeded();
        Program.run("promtool", "check", "rules", folder.resolve("alerts.yaml")).assertSucceeded();
        Program.run("promtool", "test", "rules", folder.resolve("cases.yaml")).assertSucceeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"viewer", "auditor"})
    void noRouteGivesMessageContentToARoleWithoutThatRight(String role) {
        Console user = bank.root.logIn(role);
        Map<String, Object> body =
                Map.of("order", "oldest", "topic", "payments.refunds", "partition", 0, "offset", 0, "schema", "{}");
        assertThat(bank.root
                        .call(
                                "POST messages?name=payments.refunds",
                                Map.of("order", "oldest", "filter", Showcase.CONTENT))
                        .body())
                .contains(Showcase.CONTENT);
        assertThat(operator.get("connector?name=refunds-export")
                        .at("/parts/1/trace")
                        .asText())
                .contains(Showcase.CONTENT);

        for (JsonNode route : user.get("routes")) {
            String method = route.get("method").asText();
            for (String name : method.equals("DELETE")
                    ? List.<String>of()
                    : List.of("payments.refunds", "refunds-export", "refunds-reporting")) {
                // The connector's settings have it too, and those are in the audit.
                String target = route.get("path").asText() + "?partition=0&offset=0&resource=payments&name=" + name;
                assertThat(user.call(method + " " + target, method.equals("GET") ? null : body)
                                .body())
                        .as(target)
                        .doesNotContain(Showcase.CONTENT);
            }
        }
    }

    @Test
    void aConnectorSavedWithItsPasswordHiddenKeepsThatAndItsPlaceholder() throws IOException {
        String placeholder = bank.node.encrypt("a secret behind a placeholder");
        bank.node
                .cli("config", "set", "corvid.secrets.network.allowed=encrypted:*")
                .assertSucceeded();
        Path file = Files.writeString(Project.scratch("lines").resolve("in.txt"), "");
        bank.clients.create("logins");
        bank.connect.create(
                "masked",
                Map.of(
                        "connector.class",
                        "LineSource",
                        "file",
                        file.toString(),
                        "topic",
                        "logins",
                        "password",
                        "the stored password",
                        "login",
                        placeholder,
                        "old",
                        "x"));
        bank.connect.awaitTask("masked", "RUNNING");
        ObjectNode shown = (ObjectNode) operator.get("connector?name=masked").get("settings");
        assertThat(shown.get("password").asText()).isEqualTo("[hidden]");
        assertThat(shown.get("login").asText()).isEqualTo(placeholder);
        Function<JsonNode, Console.Answer> save =
                settings -> operator.call("POST connector/settings?name=masked", Map.of("settings", settings));

        assertThat(save.apply(shown).ok().get("changed").asInt()).isZero();
        save.apply(shown.deepCopy()
                        .put(
                                "producer.override.sasl.jaas.config",
                                "com.sun.security.auth.module.JndiLoginModule required "
                                        + "user.provider.url=\"ldap://127.0.0.1:1\";"))
                .assertRefused(400, "forbids");
        assertThat(save.apply(shown.put("tasks.max", "1").putNull("old"))
                        .ok()
                        .get("changed")
                        .asInt())
                .isEqualTo(2);

        List<ConsumerRecord<String, String>> stored =
                bank.clients.records("__corvid_connect_configs_corvid-connect").stream()
                        .filter(record -> record.key().equals("connector-masked"))
                        .toList();
        assertThat(stored)
                .hasSize(2)
                .last()
                .extracting(ConsumerRecord::value)
                .asString()
                .contains("the stored password", placeholder, "tasks.max")
                .doesNotContain("hidden", "behind a placeholder", "\"old\"");
        bank.node.awaitEvent("connector.alter", "masked", "User:operator", "success");
    }

    @Test
    void aFailedConnectorIsNamedFirstAndRestarts() throws IOException {
        Path file = Project.scratch("lines").resolve("late.txt");
        bank.connect.create(
                "late", Map.of("connector.class", "LineSource", "file", file.toString(), "topic", "fx.rates"));
        bank.connect.awaitTask("late", "FAILED");
        assertThat(Console.column(bank.root.logIn("viewer").get("overview").get("concerns"), "/text"))
                .anyMatch(text -> text.contains("late"));

        Files.createFile(file);
        operator.call("POST connector/restart?name=late").ok();

        bank.connect.awaitTask("late", "RUNNING");
        operator.call("POST connector/pause?name=" + Registry.encode("../late")).assertRefused(400);
    }

    @Test
    void aPausedMirrorCopiesNothingAndLosesNothing() {
        MirrorFlow flow = new MirrorFlow(bank.node, "frankfurt", "dublin");
        String name = "?name=" + Registry.encode("frankfurt->dublin");
        flow.awaitCaughtUp();

        operator.call("POST mirror/pause" + name).ok();
        // Its task takes a moment to stop.
        List<String> sent = new ArrayList<>();
        Poll.eventually().pollInterval(Duration.ofSeconds(1)).until(() -> {
            sent.add("paused " + sent.size());
            bank.source.clients().send("trades.executed", sent.subList(sent.size() - 1, sent.size()));
            return flow.status().at("/source/lagRecords").asLong() >= 3;
        });
        assertThat(operator.get("mirrors").at("/flows/0/paused").asBoolean()).isTrue();
        Scrape.await(bank.node, "corvid_mirror_paused", Map.of(), 1);
        flow.run("failover").assertFailedWith("mirror resume");

        flow.run("resume").assertSucceeded();
        flow.awaitCaughtUp();
        long starts = starts();
        operator.call("POST mirror/restart" + name).ok();
        Poll.eventually().until(() -> starts() > starts);
        bank.source.clients().send("trades.executed", List.of("after"));

        Poll.eventually()
                .untilAsserted(() -> assertThat(bank.clients.values("frankfurt.trades.executed"))
                        .containsAll(sent)
                        .endsWith("after"));
        assertThat(new AuditTrail(bank.node).story("frankfurt->dublin", "principal"))
                .contains("mirror.pause success User:operator", "mirror.restart success User:operator");
    }

    private static long starts() {
        return bank.node
                .log("server.log")
                .lines()
                .filter(line -> line.contains("Creating task MirrorSourceConnector"))
                .count();
    }

    @Test
    void anArchivesPageLeavesOutATopicThatTheAclsHide() {
        Console restricted = bank.root.newUser("restricted", "viewer");
        Supplier<List<String>> topics = () -> restricted.get("archives").findValuesAsText("topic");
        bank.clients.create("payments.hidden");
        Poll.eventually()
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> topics.get().contains("payments.hidden"));

        bank.root
                .call(
                        "POST acl",
                        Map.of(
                                "principal",
                                "restricted",
                                "effect",
                                "deny",
                                "operation",
                                "all",
                                "type",
                                "topic",
                                "resource",
                                "payments.hidden"))
                .ok();

        Poll.eventually()
                .untilAsserted(() -> assertThat(topics.get()).isNotEmpty().doesNotContain("payments.hidden"));
        assertThat(restricted.get("mirrors").at("/flows/0/findings/differences"))
                .isEmpty();
    }

    @Test
    void aPausedArchiveStoresNothingAndLosesNothing() {
        String topic = bank.clients.create("payments.paused");
        ArchiveReader bucket = new ArchiveReader(bank.s3, "payments");
        bank.clients.send(topic, List.of("before"));
        Poll.eventually().ignoreExceptions().until(() -> bucket.records(topic).size() == 1);

        operator.call("POST archive/pause?name=payments").ok();
        Scrape.await(bank.node, "corvid_archive_paused", Map.of("archive", "payments"), 1);
        bank.clients.send(topic, List.of("during"));
        Poll.eventually()
                .until(() -> Scrape.of(bank.node).value("kafka_consumergroup_group_lag_seconds", Map.of("topic", topic))
                        > 3);
        assertThat(bucket.records(topic)).hasSize(1);
        assertThat(bank.node.cli("archive", "status", "payments").out()).contains("payments is paused");

        bank.node.cli("archive", "resume", "payments").assertSucceeded();
        operator.call("POST archive/restart?name=payments").ok();
        operator.call("POST archive/pause?name=none").assertRefused(409, "runs no archive");
        bank.clients.send(topic, List.of("after"));

        Poll.eventually()
                .untilAsserted(() -> assertThat(bucket.records(topic)).isEqualTo(Raw.committed(bank.clients, topic)));
    }
}
