package io.corvid.http;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.http.HttpRoute;
import io.corvid.api.http.Passwords;
import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the {@link HttpRoute} services on {@code corvid.http.listener}. */
@Component(configurationPid = ListenerKeys.HTTP, immediate = true)
public final class HttpComponent implements HealthCheck {
    private static final Logger LOG = LoggerFactory.getLogger(HttpComponent.class);
    private static final String KEY = "corvid.http.listener";
    private static final String DEFAULT_LISTENER = "http://127.0.0.1:8080";

    private final Routes routes = new Routes();
    private final AtomicReference<@Nullable Passwords> passwords = new AtomicReference<>();
    private final @Nullable Listener listener;
    private final Health whenOff;

    @Activate
    public HttpComponent(
            Map<String, Object> values, @Reference Node node, @Reference Secrets secrets, @Reference AuditLog audit) {
        ListenerSettings settings = new ListenerSettings("http", values, node, secrets);
        String address = Objects.toString(values.get(KEY), DEFAULT_LISTENER);
        Listener opened = null;
        String off = "Off: " + KEY + " is empty";
        try {
            if (!address.isEmpty()) {
                // Health checks come with no certificate.
                Listener.Purpose purpose = new Listener.Purpose(
                        settings.get("authentication"), ServerTls.ClientAuth.OPTIONAL, routes, this::match);
                opened = Listener.open(ListenerAddress.parse(KEY, address), settings, purpose, audit);
            }
        } catch (Listener.PortTaken e) {
            if (values.containsKey(KEY)) {
                throw new ComponentException(e.getMessage());
            }
            // A stock server.properties asks for no HTTP port, and must work where this one is taken.
            LOG.warn("{} The node goes on without HTTP.", e.getMessage());
            off = "Off. " + e.getMessage();
        }
        listener = opened;
        whenOff = Health.ready(off);
    }

    @Deactivate
    void stop() {
        if (listener != null) {
            listener.close();
        }
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addRoute(HttpRoute route, Map<String, Object> properties) {
        routes.offer(route, properties, false);
    }

    void removeRoute(HttpRoute route) {
        routes.remove(route);
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    void setPasswords(Passwords current) {
        passwords.set(current);
    }

    void unsetPasswords(Passwords gone) {
        passwords.compareAndSet(gone, null);
    }

    private boolean match(String user, String password) throws IOException {
        Passwords current = passwords.get();
        if (current == null) {
            throw new IOException("the node is not part of its cluster at present");
        }
        return current.match(user, password);
    }

    @Override
    public Health check() {
        return listener == null ? whenOff : listener.health(List.of());
    }
}
