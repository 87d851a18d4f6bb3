package io.corvid.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Ansible;
import io.corvid.itests.support.Certificates;
import io.corvid.itests.support.Clients;
import io.corvid.itests.support.Kdc;
import io.corvid.itests.support.Ports;
import io.corvid.itests.support.Program;
import io.corvid.itests.support.Project;
import io.corvid.itests.support.Result;
import io.corvid.itests.support.SteadyLoad;
import io.corvid.itests.support.StockKafka;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The playbooks on the other two layouts, with certificates from files and Kerberos. */
@Tag("slow")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class AnsibleLayoutsIT {
    private static final Path ZOOKEEPERS_KEYS = Kdc.SHARED.keytab("zookeeper/localhost");

    private final Ansible ansible = new Ansible()
            .set("corvid_keystore", Certificates.SERVER.keystore())
            .set("corvid_truststore", Certificates.AUTHORITY.certificateFile())
            .set("corvid_secrets", Map.of("ssl.keystore.password", Certificates.PASSWORD))
            .set("corvid_certificate_principal", "User:CN=broker")
            .set("corvid_keytab", Kdc.SHARED.services())
            .set("corvid_krb5_conf", Kdc.SHARED.configuration(Duration.ofHours(8)))
            .set("corvid_realm", Kdc.REALM);

    @AfterEach
    void stop() {
        ansible.close();
    }

    /** The tests' certificates and principals are for one name, so the hosts differ in their ports. */
    private Map<String, Object> host(String name, int id, String role) {
        Map<String, Object> host = ansible.host(name, id, role);
        host.putAll(Map.of("corvid_host", "localhost", "corvid_http_listener", ""));
        Stream.of("controller", "peer", "zookeeper", "zookeeper_quorum", "zookeeper_election")
                .forEach(port -> host.put("corvid_" + port + "_port", Ports.free()));
        return host;
    }

    private Clients loggedIn(String user) {
        ansible.set("corvid_admins", List.of("User:" + user));
        return Clients.tls(ansible.servers(), Certificates.CLIENT)
                .with(Kdc.SHARED.client(user))
                .with("security.protocol", "SASL_SSL");
    }

    @Test
    void aSeparateControllerAndItsBroker() {
        host("controller", 101, "controllers");
        host("broker", 1, "brokers");
        Clients clients = loggedIn("separate-admin");

        ansible.set("corvid_profiles", List.of("tls", "kerberos"))
                .play("install")
                .assertSucceeded();

        clients.assertServed();
        ansible.cli("controller", "cluster", "health").assertSucceeded();
        assertThat(ansible.set("corvid_profiles", List.of("tls"))
                        .play("reconfigure")
                        .out())
                .contains("cannot change once");
    }

    @Test
    void threeZooKeeperServersAndABrokerWhichServesWhileTheyRestart() {
        List<Map<String, Object>> servers = IntStream.rangeClosed(1, 3)
                .mapToObj(id -> host("zookeeper" + id, id, "zookeepers"))
                .toList();
        servers.forEach(server -> server.put("corvid_keytab", ZOOKEEPERS_KEYS.toString()));
        host("broker", 1, "brokers");
        Clients clients = loggedIn("zookeeper-admin");

        ansible.set("corvid_profiles", List.of("mtls", "kerberos", "audit"))
                .play("install")
                .assertSucceeded();

        SteadyLoad load = new SteadyLoad(clients, clients.topic(), Duration.ofMillis(10));
        assertThat(listAsStranger("localhost:" + servers.get(0).get("corvid_zookeeper_port"))
                        .out())
                .doesNotContain("brokers");
        assertThat(ansible.home("zookeeper1").resolve("data/logs/server.log"))
                .content()
                .contains("expected authentication scheme [sasl]");
        Map<String, Long> before = ansible.pids();
        ansible.set("corvid_zookeeper_settings", Map.of("maxClientCnxns", 100));

        ansible.play("reconfigure").assertSucceeded();

        assertThat(ansible.pids().entrySet().stream()
                        .filter(before.entrySet()::contains)
                        .map(Map.Entry::getKey))
                .containsExactly("broker");
        load.assertNothingLostOrRepeated();
        clients.assertServed();
    }

    /** ZooKeeper's own shell, with a trusted certificate and no Kerberos login. */
    private static Result listAsStranger(String server) {
        List<String> tls = Map.of(
                        "client.secure",
                        "true",
                        "clientCnxnSocket",
                        "org.apache.zookeeper.ClientCnxnSocketNetty",
                        "ssl.keyStore.location",
                        Certificates.CLIENT.keystore(),
                        "ssl.keyStore.password",
                        Certificates.PASSWORD,
                        "ssl.trustStore.location",
                        Certificates.AUTHORITY.certificateFile())
                .entrySet()
                .stream()
                .map(setting -> "-Dzookeeper." + setting)
                .toList();
        Result result = Program.run(
                Project.JAVA,
                tls,
                "-cp",
                StockKafka.release("3.9") + "/*",
                "org.apache.zookeeper.ZooKeeperMain",
                "-server",
                server,
                "ls",
                "/");
        return result;
    }
}
