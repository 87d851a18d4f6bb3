package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Ansible;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.Vault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The playbooks' checks, and the smallest installation. */
class AnsibleChecksIT {
    private final Ansible ansible = new Ansible();

    @AfterEach
    void stop() {
        ansible.close();
    }

    private String refusal() {
        Result result = ansible.play("install");
        assertThat(result.status()).as("%s", result).isNotZero();
        assertThat(result.out()).doesNotContainPattern("changed=[1-9]");
        return result.out().replaceAll("\\s+", " ");
    }

    @Test
    void faultsOfTheInventoryAreAllNamedBeforeAnythingChanges() {
        ansible.host("one", 1, "brokers", "controllers");
        ansible.host("two", 1, "brokers");
        ansible.set("corvid_profiles", "tls, kerbros")
                .set("corvid_plugins", List.of("/no/such.jar"))
                .settings()
                .put("ssl.key.password", "planted");

        assertThat(refusal())
                .contains(
                        "Two hosts have corvid_node_id 1",
                        "no profile \"kerbros\"",
                        "TLS needs corvid_keystore",
                        "no file /no/such.jar",
                        "ssl.key.password would be on the hosts in clear")
                .doesNotContain("planted");
    }

    @Test
    void faultsOfAHostAreAllNamedBeforeAnythingChanges() throws IOException {
        Path python = Files.writeString(
                Project.scratch("clock").resolve("python"), "#!/bin/sh\nexec faketime -f +1h python3 \"$@\"\n");
        python.toFile().setExecutable(true);
        ansible.host("one", 1, "brokers", "controllers").put("ansible_python_interpreter", python.toString());
        ansible.set("corvid_java_home", "/no/java")
                .set("corvid_free_gigabytes", 1 << 30)
                .set("corvid_open_files", Integer.MAX_VALUE + 1L);

        try (ServerSocket taken = new ServerSocket(ansible.port("client"), 5, InetAddress.getLoopbackAddress())) {
            assertThat(refusal())
                    .contains(
                            "Java 17 or later is needed",
                            "listens on port " + taken.getLocalPort(),
                            "MB free",
                            "Raise the hard limit",
                            "The clock is at least 3");
        }
    }

    @Test
    void oneHostIsInstalledWithAHardenedUnit() {
        ansible.host("one", 1, "brokers", "controllers");

        ansible.play("install").assertSucceeded();

        Clients.plaintext(ansible.servers()).assertServed();
        Path unit = ansible.home("one").resolve("corvid.service");
        assertThat(Program.run("systemd-analyze", "verify", "--man=no", unit)
                        .assertSucceeded()
                        .err()
                        .lines()
                        .filter(line -> !line.contains("Special user nobody")))
                .noneMatch(line -> line.contains("corvid.service"));
        Program.run("systemd-analyze", "security", "--offline=true", "--threshold=20", unit)
                .assertSucceeded();
    }

    @Test
    @Tag("slow")
    void aNodeThatWaitsForVaultIsMendedADirectoryIsAddedAndLostStorageIsNeverFormattedUnasked() throws IOException {
        ansible.host("one", 1, "brokers", "controllers");
        Map<String, String> login = Vault.SHARED.role("mended", Map.of());
        Vault.SHARED.put("open/mended", Map.of("tokens", "a-key-for-tokens"));
        ansible.set("corvid_profiles", List.of("vault"))
                .set("corvid_secrets", Map.of("corvid.vault.secret.id", login.get("secret.id")))
                .settings()
                .putAll(Map.of(
                        "corvid.vault.address",
                        "http://127.0.0.1:" + Ports.free(),
                        "corvid.vault.role.id",
                        "mended",
                        "delegation.token.secret.key",
                        "${vault:secret/open/mended:tokens}"));
        assertThat(ansible.play("install", "-e", "corvid_wait_seconds=10").out())
                .contains("one is not ready");

        ansible.settings().put("corvid.vault.address", Vault.SHARED.address());
        ansible.play("install").assertSucceeded();

        Path first = ansible.home("one").resolve("data/kafka");
        Path second = ansible.home("one").resolve("disk");
        ansible.set("corvid_log_dirs", List.of(first.toString(), second.toString()))
                .play("reconfigure", "-e", "corvid_accept_downtime=true")
                .assertSucceeded();
        assertThat(second.resolve("meta.properties")).exists();
        assertThat(ansible.home("one").resolve("etc/first-start")).doesNotExist();

        ansible.cli("one", "stop").assertSucceeded();
        Files.move(first, first.resolveSibling("unmounted"));
        assertThat(refusal()).contains("has no data of it. Mount it");
    }

    @Test
    @Tag("slow")
    void checkModeChangesNothingOnNewHosts() {
        ansible.host("one", 1, "brokers", "controllers");

        assertThat(ansible.play("install", "--check").assertSucceeded().out()).containsPattern("changed=[1-9]");

        assertThat(ansible.home("one")).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"combined", "separate", "zookeeper"})
    @Tag("slow")
    void anExampleInventoryLacksOnlyItsFilesAndSecrets(String name) {
        Path playbooks = Archive.shared().home().resolve("ansible");

        Result result = ansible.run(
                "ansible-playbook",
                "-i",
                playbooks.resolve("inventories/" + name + ".yml"),
                playbooks.resolve("install.yml"),
                "--connection=local",
                "--check",
                "-e",
                "corvid_become=false");

        assertThat(result.out().lines().map(String::strip).filter(line -> line.startsWith("- ")))
                .isNotEmpty()
                .allMatch(line -> line.matches("- (There is no file|The secret for) .*"));
    }
}
