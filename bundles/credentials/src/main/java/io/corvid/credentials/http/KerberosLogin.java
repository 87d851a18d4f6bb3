package io.corvid.credentials.http;

import io.corvid.credentials.Keytabs;
import java.io.File;
import java.io.IOException;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLSession;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KeyTab;
import javax.security.auth.login.LoginException;
import org.apache.kafka.common.security.kerberos.KerberosName;
import org.apache.kafka.common.security.kerberos.KerberosShortNamer;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSCredential;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;
import org.ietf.jgss.Oid;
import org.jspecify.annotations.Nullable;

/**
 * SPNEGO with a keytab. It needs no KDC and no ticket of its own, and the JDK reads the keytab again when it changes.
 */
final class KerberosLogin implements Method {
    private static final String SPNEGO = "1.3.6.1.5.5.2";
    private static final String KERBEROS = "1.2.840.113554.1.2.2";

    private final GSSManager manager = GSSManager.getInstance();
    private final GSSCredential credential;
    private final KerberosShortNamer namer;

    /**
     * {@code rules} is a value of {@code sasl.kerberos.principal.to.local.rules}. The exception's message is for the
     * user.
     */
    @SuppressWarnings("removal") // Its successor, Subject.callAs, came with Java 18.
    KerberosLogin(String keytab, String principal, String rules) throws IOException {
        namer = KerberosShortNamer.fromUnparsedRules(
                Keytabs.defaultRealm(), List.of(rules.strip().split("\\s*,\\s*", -1)));
        KerberosPrincipal name = new KerberosPrincipal(principal);
        Subject service =
                new Subject(false, Set.of(name), Set.of(), Set.of(KeyTab.getInstance(name, new File(keytab))));
        PrivilegedExceptionAction<GSSCredential> accepting = () -> manager.createCredential(
                manager.createName(name.getName(), GSSName.NT_USER_NAME),
                GSSCredential.INDEFINITE_LIFETIME,
                new Oid[] {new Oid(SPNEGO), new Oid(KERBEROS)},
                GSSCredential.ACCEPT_ONLY);
        try {
            credential = Subject.doAs(service, accepting);
        } catch (PrivilegedActionException e) {
            throw new IOException(
                    "the keytab " + keytab + " cannot be used: "
                            + e.getException().getMessage(),
                    e);
        }
    }

    @Override
    public Optional<Caller> identify(String authorization, @Nullable SSLSession tls) throws LoginException {
        Optional<byte[]> token = Method.credentials("Negotiate", authorization);
        if (token.isEmpty()) {
            return Optional.empty();
        }
        try {
            GSSContext context = manager.createContext(credential);
            try {
                byte[] proof = context.acceptSecContext(token.get(), 0, token.get().length);
                if (!context.isEstablished()) {
                    throw new LoginException("The client did not offer Kerberos");
                }
                return Optional.of(new Caller(
                        namer.shortName(KerberosName.parse(context.getSrcName().toString())),
                        Optional.ofNullable(proof)
                                .map(bytes -> "Negotiate " + Base64.getEncoder().encodeToString(bytes))));
            } finally {
                context.dispose();
            }
        } catch (GSSException | IOException e) {
            throw new LoginException(e.getMessage());
        } catch (RuntimeException e) {
            throw new LoginException("The Kerberos token is malformed");
        }
    }

    @Override
    public Optional<String> challenge() {
        return Optional.of("Negotiate");
    }
}
