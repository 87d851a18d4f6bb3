package io.corvid.itests.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.server.KdcConfigKey;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;

/** Apache Kerby on loopback. The tests share one, since a JVM has one {@code krb5.conf}. */
public final class Kdc {
    public static final String REALM = "TEST.EXAMPLE";
    public static final Kdc SHARED = Unchecked.get(Kdc::new);

    private final SimpleKdcServer server = new SimpleKdcServer();
    private final Path directory = Project.scratch("kdc");
    private final int port = Ports.free();
    private final Path services;

    private Kdc() throws KrbException {
        server.setWorkDir(directory.toFile());
        server.setKdcRealm(REALM);
        server.setKdcHost("127.0.0.1");
        server.setKdcTcpPort(port);
        server.setAllowUdp(false);
        // MIT's clients cannot answer Kerby's challenge.
        server.getKdcConfig().setBoolean(KdcConfigKey.PREAUTH_REQUIRED, false);
        server.init();
        server.start();
        System.setProperty(
                "java.security.krb5.conf", configuration(Duration.ofHours(8)).toString());
        services = keytab("kafka/localhost", "HTTP/localhost");
    }

    /** A {@code krb5.conf} whose users ask for tickets that last this long. */
    public Path configuration(Duration tickets) {
        return Unchecked.get(() -> Files.writeString(
                directory.resolve("krb5-" + tickets + ".conf"), """
                [libdefaults]
                  default_realm = %1$s
                  udp_preference_limit = 1
                  ticket_lifetime = %2$d
                [realms]
                  %1$s = {
                    kdc = 127.0.0.1:%3$d
                  }
                """.formatted(REALM, tickets.toSeconds(), port)));
    }

    /** Creates the principals. */
    public Path keytab(String... names) {
        Path file = Project.scratch("keytab").resolve("keytab");
        for (String name : names) {
            Unchecked.run(() -> server.createPrincipal(name));
            Unchecked.run(() -> server.exportPrincipal(name, file.toFile()));
        }
        return file;
    }

    /** With the keys of {@code kafka/localhost} and {@code HTTP/localhost}. */
    public Path services() {
        return services;
    }

    /** Tells the node where the KDC is. */
    public Node enrol(Node node) {
        return node.withEnvironment(
                        "KRB5_CONFIG", configuration(Duration.ofHours(8)).toString())
                .set("sasl.kerberos.service.name", "kafka");
    }

    public static String login(Path keytab, String name) {
        return "com.sun.security.auth.module.Krb5LoginModule required useKeyTab=true storeKey=true "
                + "keyTab=\"%s\" principal=\"%s@%s\";".formatted(keytab, name, REALM);
    }

    /** A Java client's settings for a new principal, but for the protocol. */
    public Map<String, String> client(String name) {
        return Map.of(
                "sasl.mechanism",
                "GSSAPI",
                "sasl.kerberos.service.name",
                "kafka",
                "sasl.jaas.config",
                login(keytab(name), name));
    }

    /** With this, a program finds the ticket of a new principal in a file, as after {@code kinit}. */
    public Map<String, String> afterKinit(String name) {
        Path cache = Project.scratch("tickets").resolve("cache");
        Unchecked.run(() -> server.getKrbClient()
                .storeTicket(
                        server.getKrbClient()
                                .requestTgt(name + "@" + REALM, keytab(name).toFile()),
                        cache.toFile()));
        return Map.of("KRB5_CONFIG", configuration(Duration.ofHours(8)).toString(), "KRB5CCNAME", "FILE:" + cache);
    }

    /** With this, a program on MIT's library gets its tickets as a new principal. */
    public Map<String, String> environment(String name) {
        return Map.of(
                "KRB5_CONFIG",
                configuration(Duration.ofHours(8)).toString(),
                "KRB5_CLIENT_KTNAME",
                keytab(name).toString(),
                "KRB5CCNAME",
                "FILE:" + Project.scratch("tickets").resolve("cache"));
    }
}
