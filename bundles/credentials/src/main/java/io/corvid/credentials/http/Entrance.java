package io.corvid.credentials.http;

import static java.util.stream.Collectors.joining;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.api.health.Health;
import io.corvid.api.http.Passwords;
import io.corvid.credentials.Keytabs;
import io.corvid.credentials.Trial;
import io.corvid.credentials.audit.ReloadAudit;
import io.corvid.credentials.event.EventType;
import io.corvid.credentials.tls.LiveContext;
import io.corvid.credentials.tls.Stores;
import io.corvid.credentials.tls.TlsOptions;
import io.corvid.credentials.tls.TlsWatch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLSession;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;

/** The TLS and the logins that a listener's settings ask for. It audits the logins, and its calls may block. */
public final class Entrance implements AutoCloseable {
    public static final String ANONYMOUS = "User:ANONYMOUS";

    /**
     * How callers may log in.
     *
     * @param authentication its setting's value
     * @param clientAuth what is asked of clients if they may log in by certificate
     */
    public record Logins(String authentication, ServerTls.ClientAuth clientAuth, Passwords passwords) {}

    /** What became of a login. */
    public sealed interface Verdict {
        /** Those that the response must have. */
        Map<String, String> headers();
    }

    /** The caller is known. */
    public record Admitted(String principal, Map<String, String> headers) implements Verdict {}

    /** The caller gets this status and message. */
    public record Refused(int status, String message, Map<String, String> headers) implements Verdict {}

    private final String name;
    private final AuditLog audit;
    private final TlsWatch watch;
    private final InetSocketAddress local;
    private final Set<Way> ways;
    private final @Nullable ServerTls tls;
    private final List<Method> methods = new ArrayList<>();

    private Entrance(ListenerAddress address, ListenerSettings settings, Logins logins, TlsWatch watch, AuditLog audit)
            throws IOException {
        this.audit = audit;
        this.watch = watch;
        name = settings.name();
        local = address.resolve();
        boolean loopback = local.getAddress().isLoopbackAddress();
        ways = Way.chosen(settings.key("authentication"), logins.authentication(), address.secure(), loopback);
        tls = address.secure()
                ? new ServerTls(
                        settings.tls(),
                        ways.contains(Way.CERTIFICATE) ? logins.clientAuth() : ServerTls.ClientAuth.NONE,
                        watch)
                : null;
        boolean trial = (tls != null && tls.context().current().stores().isTrial())
                || Trial.owns(settings.get("kerberos.principal"));
        if (trial && !loopback) {
            throw new IOException("it " + Trial.REFUSAL);
        }
        for (Way way : ways) {
            methods.add(
                    switch (way) {
                        case CERTIFICATE ->
                            new CertificateLogin(
                                    context(),
                                    watch.options().naming(),
                                    settings.tls().get("principal.mapping.rules"));
                        case KERBEROS -> kerberos(settings);
                        case PASSWORD -> new PasswordLogin(logins.passwords());
                    });
        }
    }

    /** The exception's message is for the user. */
    public static Entrance of(ListenerAddress address, ListenerSettings settings, Logins logins, AuditLog audit)
            throws IOException {
        TlsWatch watch = null;
        try {
            watch = new TlsWatch(
                    address.secure() ? settings.tlsOptions() : TlsOptions.of(Map.of()),
                    new ReloadAudit(audit, settings.secrets()));
            return new Entrance(address, settings, logins, watch, audit);
        } catch (IOException | IllegalArgumentException e) {
            if (watch != null) {
                watch.close();
            }
            throw new IOException(
                    settings.key("listener") + " " + address + " cannot be opened: " + e.getMessage() + ".");
        }
    }

    private static Method kerberos(ListenerSettings settings) throws IOException {
        String keytab = settings.get("kerberos.keytab");
        String principal = settings.get("kerberos.principal");
        if (keytab.isEmpty() || principal.isEmpty()) {
            throw new IOException("Kerberos needs " + settings.key("kerberos.keytab") + ", and HTTP/HOST@REALM in "
                    + settings.key("kerberos.principal"));
        }
        Optional<String> fault = Keytabs.fault(keytab, principal);
        if (fault.isPresent()) {
            throw new IOException("in " + settings.key("kerberos.keytab") + ", " + fault.get());
        }
        return new KerberosLogin(
                keytab, principal, settings.kafka("sasl.kerberos.principal.to.local.rules", "DEFAULT"));
    }

    /** Where to listen. */
    public InetSocketAddress local() {
        return local;
    }

    public @Nullable ServerTls tls() {
        return tls;
    }

    /** Only for a listener with TLS. */
    public LiveContext context() {
        return Objects.requireNonNull(tls).context();
    }

    /** The listener's stores by its name, or nothing if it has no TLS. */
    public Map<String, Stores> stores() {
        return tls == null ? Map.of() : Map.of(name, tls.context().current().stores());
    }

    /** For further stores, which reload like the listener's own. */
    public TlsWatch watch() {
        return watch;
    }

    /** Whether everyone is let in. */
    public boolean isOpen() {
        return methods.isEmpty();
    }

    /** {@code authorization} is that header, or empty. */
    public Verdict admit(String authorization, @Nullable SSLSession session, InetAddress client) {
        if (isOpen()) {
            return new Admitted(ANONYMOUS, Map.of());
        }
        try {
            for (Method method : methods) {
                Optional<Method.Caller> caller = method.identify(authorization, session);
                if (caller.isPresent()) {
                    return admitted(caller.get(), client);
                }
            }
        } catch (LoginException e) {
            loginFailed(client, "HTTP_LOGIN_FAILED", String.valueOf(e.getMessage()));
        } catch (IOException e) {
            loginFailed(client, "HTTP_LOGIN_UNCHECKED", String.valueOf(e.getMessage()));
            return new Refused(503, "Logins cannot be checked at present.", Map.of("retry-after", "1"));
        }
        String challenges =
                methods.stream().flatMap(method -> method.challenge().stream()).collect(joining(", "));
        return challenges.isEmpty()
                ? new Refused(403, "This needs a client certificate.", Map.of())
                : new Refused(401, "This needs a login.", Map.of("www-authenticate", challenges));
    }

    private Admitted admitted(Method.Caller caller, InetAddress client) {
        String principal = "User:" + caller.name();
        if (audit.records(AuditLog.LOGIN)) {
            audit.summarise(EventType.LOGIN_SUCCESS
                    .on(name)
                    .by(principal, client.getHostAddress())
                    .with("protocol", "HTTP")
                    .ended(Outcome.SUCCESS, null));
        }
        return new Admitted(
                principal,
                caller.proof().map(proof -> Map.of("www-authenticate", proof)).orElse(Map.of()));
    }

    /** The reason holds nothing that the client sent. */
    public void loginFailed(InetAddress client, String error, String reason) {
        audit.summarise(EventType.LOGIN_FAILURE
                .on(name)
                .by("unknown", client.getHostAddress())
                .ended(Outcome.FAILURE, error)
                .with("reason", reason));
    }

    /** The warnings are sentences. */
    public Health health(ListenerAddress bound, List<String> moreWarnings) {
        String detail = "Listening on " + bound
                + (ways.isEmpty()
                        ? ""
                        : ways.stream()
                                .map(way -> way.name().toLowerCase(Locale.ROOT))
                                .collect(joining(" or ", " for logins by ", "")));
        List<String> warnings = new ArrayList<>(moreWarnings);
        warnings.addAll(tls == null ? List.of() : context().warnings(Instant.now()));
        return warnings.isEmpty() ? Health.ready(detail) : Health.degraded(detail + ". " + String.join(" ", warnings));
    }

    @Override
    public void close() {
        watch.close();
    }
}
