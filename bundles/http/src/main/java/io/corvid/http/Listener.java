package io.corvid.http;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.health.Health;
import io.corvid.api.http.Passwords;
import io.corvid.credentials.http.Entrance;
import io.corvid.credentials.http.ListenerAddress;
import io.corvid.credentials.http.ListenerSettings;
import io.corvid.credentials.http.ServerTls;
import io.corvid.credentials.tls.LiveContext;
import io.corvid.credentials.tls.Stores;
import java.io.IOException;
import java.util.List;
import java.util.Map;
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

    private final Entrance entrance;
    private final HttpServer server;
    private final ListenerAddress address;

    private Listener(Entrance entrance, HttpServer server, ListenerAddress wanted) {
        this.entrance = entrance;
        this.server = server;
        address = wanted.withPort(server.address().getPort());
    }

    /** Throws a {@link ComponentException} for the user if a setting is wrong. */
    static Listener open(ListenerAddress address, ListenerSettings settings, Purpose purpose, AuditLog audit)
            throws PortTaken {
        Entrance entrance;
        try {
            entrance = Entrance.of(
                    address,
                    settings,
                    new Entrance.Logins(purpose.authentication(), purpose.clientAuth(), purpose.passwords()),
                    audit);
        } catch (IOException e) {
            throw new ComponentException(e.getMessage());
        }
        try {
            Doorman doorman = new Doorman(entrance, purpose.routes(), purpose.refusals());
            return new Listener(entrance, new HttpServer(entrance.local(), entrance.tls(), doorman), address);
        } catch (IOException e) {
            entrance.close();
            throw new PortTaken(address.taken(settings.key("listener"), String.valueOf(e.getMessage())));
        }
    }

    ListenerAddress address() {
        return address;
    }

    /** Only for a listener with TLS. */
    LiveContext context() {
        return entrance.context();
    }

    Map<String, Stores> stores() {
        return entrance.stores();
    }

    Health health(List<String> moreWarnings) {
        return entrance.health(address, moreWarnings);
    }

    @Override
    public void close() {
        server.close();
        entrance.close();
    }
}
