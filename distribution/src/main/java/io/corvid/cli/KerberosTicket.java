package io.corvid.cli;

import com.sun.security.auth.module.Krb5LoginModule;
import io.corvid.serde.schema.internal.RestClient;
import java.io.IOException;
import java.net.URI;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.security.auth.Subject;
import javax.security.auth.login.LoginException;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.Oid;

/** Logs in over HTTP by SPNEGO, with the ticket in the user's cache. */
final class KerberosTicket implements RestClient.Login {
    private static final String SPNEGO = "1.3.6.1.5.5.2";
    private static final String KERBEROS_NAME = "1.2.840.113554.1.2.2.1";

    private final Subject user = new Subject();

    KerberosTicket() {
        Krb5LoginModule login = new Krb5LoginModule();
        login.initialize(user, null, new HashMap<>(), Map.of("useTicketCache", "true", "doNotPrompt", "true"));
        try {
            login.login();
            login.commit();
        } catch (LoginException e) {
            throw new Failure(
                    "There is no Kerberos ticket in a file cache. Run kinit, or check KRB5CCNAME and KRB5_CONFIG.", e);
        }
    }

    @Override
    @SuppressWarnings("removal") // Its successor, Subject.callAs, came with Java 18.
    public Optional<String> authorization(URI node) throws IOException {
        // Spelt out, since the JDK would put what DNS says in place of the host.
        String service = "HTTP/" + node.getHost().toLowerCase(Locale.ROOT);
        PrivilegedExceptionAction<byte[]> token = () -> {
            GSSManager manager = GSSManager.getInstance();
            GSSContext context = manager.createContext(
                    manager.createName(service, new Oid(KERBEROS_NAME)),
                    new Oid(SPNEGO),
                    null,
                    GSSContext.DEFAULT_LIFETIME);
            try {
                return context.initSecContext(new byte[0], 0, 0);
            } finally {
                context.dispose();
            }
        };
        try {
            return Optional.of("Negotiate " + Base64.getEncoder().encodeToString(Subject.doAs(user, token)));
        } catch (PrivilegedActionException e) {
            throw new IOException(
                    "there is no Kerberos ticket for " + service + " ("
                            + e.getException().getMessage() + "). Put the host's name in --url as its principal has it",
                    e);
        }
    }
}
