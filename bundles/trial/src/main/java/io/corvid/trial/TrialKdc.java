package io.corvid.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.credentials.PrivateFiles;
import io.corvid.credentials.Trial;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.common.EncryptionUtil;
import org.apache.kerby.kerberos.kerb.keytab.Keytab;
import org.apache.kerby.kerberos.kerb.keytab.KeytabEntry;
import org.apache.kerby.kerberos.kerb.request.KrbIdentity;
import org.apache.kerby.kerberos.kerb.server.KdcConfigKey;
import org.apache.kerby.kerberos.kerb.server.KdcServer;
import org.apache.kerby.kerberos.kerb.type.KerberosTime;
import org.apache.kerby.kerberos.kerb.type.base.EncryptionKey;
import org.apache.kerby.kerberos.kerb.type.base.EncryptionType;
import org.apache.kerby.kerberos.kerb.type.base.PrincipalName;

/** Apache Kerby on a loopback port. Its only store is the keytabs, so those stay good from one start to the next. */
final class TrialKdc implements AutoCloseable {
    static final String CONFIGURATION = "krb5.conf";
    static final String CLIENT_KEYTAB = "client.keytab";

    private static final String ENCRYPTION = "aes256-cts-hmac-sha1-96";

    private final KdcServer server = new KdcServer();

    TrialKdc(Path directory) throws IOException {
        int port = freePort();
        server.setKdcRealm(Trial.REALM);
        server.setKdcHost("127.0.0.1");
        server.setKdcTcpPort(port);
        server.setAllowUdp(false);
        // MIT's clients cannot answer Kerby's challenge. It guards passwords against guessing, and these keys are
        // random.
        server.getKdcConfig().setBoolean(KdcConfigKey.PREAUTH_REQUIRED, false);
        server.getKdcConfig().setString(KdcConfigKey.ENCRYPTION_TYPES, ENCRYPTION);
        try {
            server.init();
            enrol(directory.resolve("kdc.keytab"), "krbtgt/" + Trial.REALM);
            enrol(directory.resolve("node.keytab"), "kafka/localhost", "HTTP/localhost");
            enrol(directory.resolve(CLIENT_KEYTAB), TrialComponent.USER);
            server.start();
        } catch (KrbException e) {
            throw new IOException("the KDC did not start: " + e.getMessage(), e);
        }
        PrivateFiles.write(directory.resolve(CONFIGURATION), """
                [libdefaults]
                  default_realm = %1$s
                  udp_preference_limit = 1
                  permitted_enctypes = %2$s
                [realms]
                  %1$s = {
                    kdc = 127.0.0.1:%3$d
                  }
                """.formatted(Trial.REALM, ENCRYPTION, port)
                .getBytes(UTF_8));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private void enrol(Path file, String... names) throws IOException, KrbException {
        if (Files.notExists(file)) {
            Keytab fresh = new Keytab();
            for (String name : names) {
                EncryptionKey key = EncryptionUtil.generateKeys(List.of(EncryptionType.fromName(ENCRYPTION)))
                        .get(0);
                fresh.addEntry(
                        new KeytabEntry(new PrincipalName(name + "@" + Trial.REALM), KerberosTime.now(), 1, key));
            }
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            fresh.store(content);
            PrivateFiles.write(file, content.toByteArray());
        }
        Keytab keytab = Keytab.loadKeytab(file.toFile());
        for (PrincipalName principal : keytab.getPrincipals()) {
            KrbIdentity identity = new KrbIdentity(principal);
            keytab.getKeytabEntries(principal).forEach(entry -> identity.addKey(entry.getKey()));
            server.getIdentityService().addIdentity(identity);
        }
    }

    @Override
    public void close() throws KrbException {
        server.stop();
    }
}
