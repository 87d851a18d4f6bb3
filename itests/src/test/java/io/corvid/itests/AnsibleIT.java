package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.plugins.greeter.Greeter;
import io.corvid.itests.support.Ansible;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.SteadyLoad;
import io.corvid.itests.support.TestJars;
import io.corvid.itests.support.Unchecked;
import io.corvid.itests.support.Vault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.errors.AuthorizationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;

/** The life of a cluster of three hosts with mutual TLS, audit and Vault, under load from its installation on. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class AnsibleIT {
    private static final List<String> HOSTS = List.of("one", "two", "three");
    private static final String TOKEN_KEY = "planted \"key\" with $igns";
    private static final Ansible ANSIBLE = new Ansible();
    private static final List<String> SECRETS = new ArrayList<>(List.of("planted"));
    private static Clients clients;
    private static String topic;
    private static SteadyLoad load;

    @BeforeAll
    static void install() {
        Map<String, String> login = Vault.SHARED.role("ansible", Map.of());
        SECRETS.add(login.get("secret.id"));
        HOSTS.forEach(host -> ANSIBLE.host(host, HOSTS.indexOf(host) + 1, "brokers", "controllers"));
        ANSIBLE.set("corvid_profiles", List.of("mTLS", "audit", "secman"))
                .set("corvid_admins", List.of("User:CN=client"))
                .set("corvid_vault_ca", Certificates.AUTHORITY.certificateFile())
                .set(
                        "corvid_secrets",
                        Map.of(
                                "corvid.vault.secret.id",
                                login.get("secret.id"),
                                "delegation.token.secret.key",
                                TOKEN_KEY))
                .settings()
                .putAll(Map.of(
                        "corvid.vault.address",
                        Vault.SHARED.secureAddress(),
                        "corvid.vault.role.id",
                        "ansible",
                        "corvid.vault.pki.role",
                        "node",
                        "corvid.vault.pki.ttl",
                        "24h"));

        play("install", "-vvv", "--diff");

        clients = Clients.tls(ANSIBLE.servers(), Certificates.CLIENT);
        topic = clients.topic(6, 3, Map.of());
        load = new SteadyLoad(clients, topic, Duration.ofMillis(10));
    }

    @AfterAll
    static void stop() {
        ANSIBLE.close();
    }

    private static String play(String playbook, Object... options) {
        Result result = ANSIBLE.play(playbook, options).assertSucceeded();
        assertThat(result.out() + result.err()).doesNotContain(SECRETS);
        return result.out();
    }

    private static String fail(String playbook, Object... options) {
        Result result = ANSIBLE.play(playbook, options);
        assertThat(result.status()).as("%s", result).isNotZero();
        return result.out().replaceAll("\\s+", " ");
    }

    private static List<String> releases() {
        return HOSTS.stream().map(ANSIBLE::release).distinct().toList();
    }

    private static long restartedSince(Map<String, Long> before) {
        Map<String, Long> now = ANSIBLE.pids();
        return HOSTS.stream()
                .filter(host -> !Objects.equals(now.get(host), before.get(host)))
                .count();
    }

    @Test
    @Order(1)
    void theClusterIsSecureAndASecondRunChangesNothing() {
        assertThat(clients.setting(topic, "min.insync.replicas")).isEqualTo("2");
        clients.with("max.request.size", 6 << 20).send(clients.create("large"), List.of("x".repeat(5_000_000)));
        assertThatThrownBy(() ->
                        Clients.tls(ANSIBLE.servers(), Certificates.SERVER).send(topic, List.of("x")))
                .hasRootCauseInstanceOf(AuthorizationException.class);
        assertThat(ANSIBLE.cli("two", "audit", "search", "--cluster", "--type", "topic.create")
                        .assertSucceeded()
                        .out())
                .contains("large", "User:CN=client");
        for (String host : HOSTS) {
            Path home = ANSIBLE.home(host);
            assertThat(ProcessHandle.of(ANSIBLE.pids().get(host))
                            .orElseThrow()
                            .info()
                            .user())
                    .contains(Ansible.USER);
            assertThat(Program.run(
                                    "grep",
                                    "-rlF",
                                    "-e",
                                    SECRETS.get(0),
                                    "-e",
                                    SECRETS.get(1),
                                    "--exclude-dir=cache",
                                    home.resolve("etc"),
                                    home.resolve("data"),
                                    home.resolve("corvid.service"))
                            .status())
                    .isEqualTo(1);
            assertThat(Program.run(
                                    "find",
                                    home.resolve("etc"),
                                    home.resolve("data"),
                                    "-perm",
                                    "/o=rwx,g=w",
                                    "!",
                                    "-type",
                                    "s")
                            .out())
                    .isEmpty();
        }

        assertThat(play("install")).doesNotContainPattern("changed=[1-9]");
    }

    @Test
    @Order(2)
    void aChangeThatNeedsNoRestartMakesNoneAndCheckModeMakesNoChange() {
        Map<String, Long> before = ANSIBLE.pids();
        ANSIBLE.settings().putAll(Map.of("corvid.system.id", "Платежи", "log.retention.ms", 86_400_000));

        assertThat(play("reconfigure", "--check", "--diff")).contains("+log.retention.ms=86400000");
        assertThat(clients.setting(topic, "retention.ms")).isEqualTo("604800000");

        play(
                "install-plugin",
                "-e",
                "corvid_plugin=" + TestJars.bundle(Greeter.class, "com.example.greeter", "1", Map.of()));

        assertThat(restartedSince(before)).isZero();
        assertThat(clients.setting(topic, "retention.ms")).isEqualTo("86400000");
        HOSTS.forEach(host -> assertThat(ANSIBLE.cli(host, "audit", "search", "--type", "bundle.install", "--json")
                        .out())
                .contains("Платежи", "com.example.greeter"));
    }

    @Test
    @Order(3)
    void aRollingChangeHaltsAtTheFirstNodeThatFailsAndResumes() {
        Map<String, Long> before = ANSIBLE.pids();
        ANSIBLE.settings().put("socket.request.max.bytes", "many");

        assertThat(fail("reconfigure")).contains("is not ready", "socket.request.max.bytes");
        assertThat(ANSIBLE.pids()).hasSize(2);
        assertThat(restartedSince(before)).isOne();
        load.awaitProgress();

        ANSIBLE.settings().put("socket.request.max.bytes", 50_000_000);
        ANSIBLE.settings().remove("log.retention.ms");
        play("reconfigure");
        assertThat(clients.setting(topic, "retention.ms")).isEqualTo("604800000");
        assertThat(restartedSince(before)).isEqualTo(3);
    }

    @Test
    @Order(4)
    void anUpdateIsRefusedForAPluginThatWouldNotResolveOrATopicThatWouldSufferAndElseGoesThereAndBack() {
        List<String> first = releases();
        Map<String, Long> before = ANSIBLE.pids();
        Archive later = Archive.unpack();
        Unchecked.run(() -> Files.move(
                TestJars.edited(later.bundle("cluster"), Map.of("Bundle-Version", "0.2.0")),
                later.bundle("cluster"),
                StandardCopyOption.REPLACE_EXISTING));
        String update = "corvid_archive=" + later.pack();

        Path needy =
                TestJars.bundle(Greeter.class, "com.example.needy", "1", Map.of("Import-Package", "com.acme.gone,*"));
        Path planted =
                Unchecked.get(() -> Files.copy(needy, ANSIBLE.home("three").resolve("opt/plugins/needy.jar")));
        Program.run("chmod", "a+r", planted);
        assertThat(fail("update", "-e", update)).contains("com.example.needy does not resolve", "com.acme.gone");
        Unchecked.run(() -> Files.delete(planted));
        String lone = clients.topic(1, 1, Map.of());
        assertThat(fail("update", "-e", update)).contains("topic " + lone, "corvid_accept_downtime=true");
        assertThat(restartedSince(before)).isZero();

        play("update", "-e", update, "-e", "corvid_accept_downtime=true");

        assertThat(releases()).hasSize(1).isNotEqualTo(first);
        HOSTS.forEach(host -> assertThat(ANSIBLE.cli(host, "bundle", "list").out())
                .containsPattern("io.corvid.cluster +0.2.0")
                .contains("com.example.greeter"));
        clients.admin(admin -> admin.deleteTopics(List.of(lone)).all());
        load.awaitProgress();

        play("rollback");

        assertThat(releases()).isEqualTo(first);
        HOSTS.forEach(host ->
                assertThat(ANSIBLE.cli(host, "status").assertSucceeded().out()).contains("Corvid " + Project.VERSION));
        load.awaitProgress();
    }

    @Test
    @Order(5)
    void aNodeIsAddedWithThePluginsAndItsShareAndRemovedAgain() {
        ANSIBLE.host("four", 4, "brokers", "controllers");
        assertThat(fail("install")).contains("add-node.yml -e corvid_node=four");

        play("add-node", "-e", "corvid_node=four");

        assertThat(ANSIBLE.cli("four", "greet").assertSucceeded().out()).isNotBlank();
        JsonNode fourth = ANSIBLE.cli("one", "cluster", "health", "--json")
                .assertSucceeded()
                .json()
                .get("nodes")
                .get(3);
        assertThat(fourth.get("replicas").asInt()).isGreaterThan(3);
        assertThat(fourth.get("roles")).hasSize(2);

        assertThat(fail("remove-node", "-e", "corvid_node=four", "--limit", "four"))
                .contains("Leave --limit out");
        play("remove-node", "-e", "corvid_node=four");

        ANSIBLE.dropFromInventory("four");
        assertThat(ANSIBLE.cli("one", "cluster", "health", "--json")
                        .assertSucceeded()
                        .json()
                        .get("nodes"))
                .hasSize(3);
        assertThat(ANSIBLE.pids()).containsOnlyKeys(HOSTS);
    }

    @Test
    @Order(6)
    void noSendHasFailedAndUninstallingKeepsTheDataUnlessTold() {
        load.assertNothingLostOrRepeated();

        play("uninstall");

        assertThat(ANSIBLE.pids()).isEmpty();
        assertThat(ANSIBLE.home("one").resolve("opt").toFile().list()).containsExactly("plugins");
        assertThat(ANSIBLE.home("one").resolve("etc")).isEmptyDirectory();
        assertThat(ANSIBLE.home("one").resolve("data/kafka/meta.properties")).exists();

        play("uninstall", "-e", "corvid_delete_data=true");

        assertThat(ANSIBLE.home("one").resolve("data")).isEmptyDirectory();
    }
}
