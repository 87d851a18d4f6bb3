package io.corvid.itests;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Ansible;
import io.corvid.itests.support.Archive;
import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Node;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Follows docs/installation.md on three hosts, which are folders and loopback addresses. */
@Tag("slow")
class InstallationIT {
    /**
     * No user is made and no systemd runs here, so these stand in. The unit is verified, and its command run as it
     * says.
     */
    private static final String STAND_INS = """
            useradd() { :; }
            runuser() { shift 3; if [ "$(id -u)" = 0 ]; then command runuser -u "$NODE_USER" -- "$@"; else "$@"; fi; }
            systemctl() {
              local unit=$TOP/etc/systemd/system/corvid.service
              sed -i -E "s#(=|:| )/(opt|etc|var/lib)/corvid#\\\\1$TOP/\\\\2/corvid#g" "$unit"
              systemd-analyze verify --man=no "$unit"
              (cd / && set -a && . "$(sed -n 's/^EnvironmentFile=//p' "$unit")" &&
                eval "runuser -u - -- $(sed -n 's/^ExecStart=//p' "$unit")") >"$TOP/console.log" 2>&1 &
            }
            mkdir -p "$TOP"/{opt,var/lib,etc/systemd/system}
            """;

    private final Path directory = Project.scratchForAll("by-hand");
    private final Map<String, Integer> ports =
            Stream.of("9092", "9093", "9094", "8443").collect(toMap(port -> port, port -> Ports.free()));

    @AfterEach
    void stop() {
        Program.killNodesUnder(directory);
    }

    private String localised(String script, Path top) {
        String group = Program.run("id", "-gn", Ansible.USER).out().strip();
        String local = script.replaceAll("kafka(\\d)\\.bank\\.example", "127.0.0.$1")
                .replaceAll("(?<=[ =])/(opt/corvid|etc/corvid|var/lib/corvid|etc/systemd)", top + "/$1")
                .replace("-o corvid", "-o " + Ansible.USER)
                .replace("-g corvid", "-g " + group)
                .replace(":8080", ":" + Ports.free())
                // An address is no common name that TLS would accept.
                .replace("corvid.vault.pki.ttl", "corvid.vault.pki.ip.sans=$HOST\ncorvid.vault.pki.ttl");
        return Pattern.compile("(?<=:)(909[234]|8443)\\b")
                .matcher(local)
                .replaceAll(port -> ports.get(port.group()).toString());
    }

    @Test
    void threeHostsBecomeASecuredCluster() throws IOException {
        List<String> blocks = Archive.shared().shellBlocks("installation");
        Map<String, String> login = Vault.SHARED.role("by-hand", Map.of());
        Files.writeString(directory.resolve("secret-id"), login.get("secret.id") + "\n");
        Files.copy(Certificates.AUTHORITY.certificateFile(), directory.resolve("vault-ca.pem"));
        Files.createSymbolicLink(directory.resolve(Archive.FILE.getFileName()), Archive.FILE);
        Files.createSymbolicLink(
                directory.resolve("bin"), Archive.shared().home().resolve("bin"));
        Program.run("bash", "-ec", "cd \"$0\"\n" + localised(blocks.get(0), directory), directory)
                .assertSucceeded();

        List<Program> hosts = IntStream.rangeClosed(1, 3)
                .mapToObj(id -> {
                    Path top = directory.resolve("host" + id);
                    Map<String, String> variables = Map.of(
                            "ID",
                            "" + id,
                            "HOST",
                            "127.0.0." + id,
                            "VAULT_ADDR",
                            Vault.SHARED.secureAddress(),
                            "ROLE_ID",
                            "by-hand",
                            "TOP",
                            top.toString(),
                            "NODE_USER",
                            Ansible.USER,
                            "KAFKA_HEAP_OPTS",
                            "-Xmx512M",
                            "KAFKA_JVM_PERFORMANCE_OPTS",
                            Node.QUICK_JVM);
                    return Program.start(
                            variables,
                            "bash",
                            "-ec",
                            "cd \"$0\"\n" + STAND_INS
                                    + localised(String.join("", blocks.subList(1, blocks.size())), top),
                            directory);
                })
                .toList();

        hosts.forEach(host -> assertThat(host.finish().assertSucceeded().out()).endsWith("The cluster is healthy.\n"));
        Clients.tls("127.0.0.2:" + ports.get("9092"), Certificates.AUTHORITY.issue("kafka-admin"))
                .assertServed();
        assertThat(directory.resolve("host1/etc/corvid/corvid.properties"))
                .content()
                .doesNotContain(login.get("secret.id"));
    }
}
