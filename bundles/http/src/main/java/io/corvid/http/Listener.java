package io.corvid.http;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.health.Health;
import io.corvid.api.http.Passwords;
import io.corvid.credentials.Keytabs;
import io.corvid.credentials.Trial;
import io.corvid.credentials.audit.ReloadAudit;
import io.corvid.credentials.tls.LiveContext;
import io.corvid.credentials.tls.TlsOptions;
import io.corvid.credentials.tls.TlsWatch;
import io.corvid.http.login.CertificateLogin;
import io.corvid.http.login.KerberosLogin;
import io.corvid.http.login.Method;
import io.corvid.http.login.PasswordLogin;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.ComponentException;

/** An open port with the TLS and the logins that its settings ask for. */
final class Listener implements AutoCloseable {
    /** The port is not to be had. */
    static final class PortTaken extends IOException {
        private static final long serialVersionUID = 1L;

        PortTaken(String message) {
            super(message);
        }
    }

    /**
     * What a listener is for.
     *
     * @param authentication its setting's value
     * @param clientAuth what is asked of clients if they may log in by certificate
     */
    record Purpose(
            String authentication,
            ServerTls.ClientAuth clientAuth,
            Routes routes,
            Passwords passwords,
            Refusals refusals) {}

    private final TlsWatch watch;
    private final @Nullable ServerTls tls;
    private final HttpServer server;
    private final ListenerAddress address;
    private final Set<Way> ways;

    private Listener(ListenerAddress wanted, ListenerSettings settings, Purpose purpose, TlsWatch watch, AuditLog audit)
            throws IOException {
        this.watch = watch;
        InetSocketAddress local = wanted.resolve();
        boolean loopback = local.getAddress().isLoopbackAddress();
        ways = Way.chosen(settings.key("authentication"), purpose.authentication(), wanted.secure(), loopback);
        tls = wanted.secure()
                ? new ServerTls(
                        settings.tls(),
                        ways.contains(Way.CERTIFICATE) ? purpose.clientAuth() : ServerTls.ClientAuth.NONE,
                        watch)
                : null;
        boolean trial = (tls != null && tls.context().current().stores().isTrial())
                || Trial.owns(settings.get("kerberos.principal"));
        if (trial && !loopback) {
            throw new IOException("it " + Trial.REFUSAL);
        }
        List<Method> methods = new ArrayList<>();
        for (Way way : ways) {
            methods.add(
                    switch (way) {
                        case CERTIFICATE ->
                            new CertificateLogin(
                                    context(),
                                    watch.options().naming(),
                                    settings.tls().get("principal.mapping.rules"));
                        case KERBEROS -> kerberos(settings);
                        case PASSWORD -> new PasswordLogin(purpose.passwords());
                    });
        }
        try {
            server = new HttpServer(
                    local, tls, new Doorman(settings.name(), methods, purpose.routes(), purpose.refusals(), audit));
        } catch (IOException e) {
            throw new PortTaken("Cannot listen on " + wanted + ": " + e.getMessage() + ". Free the port, or set "
                    + settings.key("listener") + " to another.");
        }
        address = wanted.withPort(server.address().getPort());
    }

    /** Throws a {@link ComponentException} for the user if a setting is wrong. */
    static Listener open(ListenerAddress address, ListenerSettings settings, Purpose purpose, AuditLog audit)
            throws PortTaken {
        TlsWatch watch = null;
        try {
            watch = new TlsWatch(
                    address.secure() ? settings.tlsOptions() : TlsOptions.of(Map.of()),
                    new ReloadAudit(audit, settings.secrets()));
            return new Listener(address, settings, purpose, watch, audit);
        } catch (IOException | IllegalArgumentException e) {
            if (watch != null) {
                watch.close();
            }
            if (e instanceof PortTaken taken) {
                throw taken;
            }
            throw new ComponentException(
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

    ListenerAddress address() {
        return address;
    }

    /** Only for a listener with TLS. */
    LiveContext context() {
        return requireNonNull(tls).context();
    }

    Health health(List<String> moreWarnings) {
        String detail = "Listening on " + address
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
        server.close();
        watch.close();
    }
}
