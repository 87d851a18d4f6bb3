package io.corvid.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.health.Health;
import io.corvid.api.http.HttpListeners;
import io.corvid.api.http.HttpRoute;
import io.corvid.api.http.Passwords;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import io.corvid.credentials.http.ListenerSettings;
import io.corvid.credentials.http.ServerTls;
import io.corvid.credentials.metrics.CertificateExpiry;
import io.corvid.credentials.tls.Stores;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Keeps the ports of other bundles, so that they outlast those bundles' replacement. */
@Component(immediate = true)
public final class NamedListeners implements HttpListeners {
    private final Node node;
    private final Secrets secrets;
    private final AuditLog audit;
    private final Passwords passwords;
    private final Map<String, Relay> relays = new ConcurrentHashMap<>();
    private final Map<String, Claim> claims = new HashMap<>();
    private final ScheduledExecutorService timer = new ScheduledThreadPoolExecutor(
            0, new DefaultThreadFactory("corvid-http-linger", true), new ThreadPoolExecutor.DiscardPolicy());

    @Activate
    public NamedListeners(
            BundleContext context,
            @Reference Node node,
            @Reference Secrets secrets,
            @Reference AuditLog audit,
            @Reference LivePasswords passwords) {
        this.node = node;
        this.secrets = secrets;
        this.audit = audit;
        this.passwords = passwords;
        context.registerService(MetricSource.class, new CertificateExpiry(this::stores), null);
    }

    private synchronized Map<String, Stores> stores() {
        Map<String, Stores> all = new HashMap<>();
        claims.values().forEach(claim -> all.putAll(claim.port.stores()));
        return all;
    }

    @Deactivate
    synchronized void stop() {
        timer.shutdownNow();
        claims.values().forEach(claim -> claim.port.close());
        claims.clear();
    }

    @Reference(
            cardinality = ReferenceCardinality.MULTIPLE,
            policy = ReferencePolicy.DYNAMIC,
            target = "(&(" + HttpRoute.LISTENER + "=*)(" + HttpRoute.PATH + "=*))")
    void addRoute(HttpRoute route, Map<String, Object> properties) {
        relay(String.valueOf(properties.get(HttpRoute.LISTENER)))
                .add(String.valueOf(properties.get(HttpRoute.PATH)), route);
    }

    void removeRoute(HttpRoute route) {
        relays.values().forEach(relay -> relay.remove(route));
    }

    private Relay relay(String name) {
        return relays.computeIfAbsent(name, unused -> new Relay());
    }

    @Override
    public synchronized Lease open(String name, Map<String, ?> settings, String defaultAddress) {
        // A component's properties also have its id, which is new each time.
        Map<String, Object> own = new HashMap<>(settings);
        own.keySet().removeIf(key -> !key.startsWith("corvid."));
        Claim earlier = claims.remove(name);
        OptionalListener port;
        if (earlier != null && earlier.settings.equals(own) && earlier.port.listener() != null) {
            port = earlier.port;
        } else {
            if (earlier != null) {
                earlier.port.close();
            }
            port = listen(new ListenerSettings(name, own, node, secrets), defaultAddress);
        }
        Claim claim = new Claim(name, own, port);
        claims.put(name, claim);
        return claim;
    }

    private OptionalListener listen(ListenerSettings settings, String defaultAddress) {
        Routes all = new Routes();
        all.add("/", relay(settings.name()), false);
        Listener.Purpose purpose = new Listener.Purpose(
                settings.get("authentication"), ServerTls.ClientAuth.OPTIONAL, all, passwords, Refusals.JSON);
        return OptionalListener.open(settings, defaultAddress, purpose, audit);
    }

    private synchronized void expire(Claim claim) {
        if (claims.remove(claim.name, claim)) {
            claim.port.close();
        }
    }

    private final class Claim implements Lease {
        private final String name;
        private final Map<String, Object> settings;
        private final OptionalListener port;

        Claim(String name, Map<String, Object> settings, OptionalListener port) {
            this.name = name;
            this.settings = settings;
            this.port = port;
        }

        @Override
        public Health health() {
            return port.health();
        }

        @Override
        public void close() {
            timer.schedule(() -> expire(this), Relay.PATIENCE.toMillis(), MILLISECONDS);
        }
    }
}
