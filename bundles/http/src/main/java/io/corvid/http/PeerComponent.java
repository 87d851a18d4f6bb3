package io.corvid.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import io.corvid.api.http.Peers;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import io.corvid.credentials.event.EventType;
import io.corvid.credentials.http.ListenerAddress;
import io.corvid.credentials.http.ListenerSettings;
import io.corvid.credentials.http.ServerTls;
import io.corvid.credentials.metrics.CertificateExpiry;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/**
 * The listener on which the cluster's nodes ask each other, over mutual TLS, and the client with which this one asks.
 */
@Component(configurationPid = ListenerKeys.PEER, service = Peers.class, immediate = true)
public final class PeerComponent implements Peers {
    private static final Duration ANNOUNCE_EVERY = Duration.ofSeconds(2);

    private final Routes routes = new Routes();
    private final AtomicReference<@Nullable PeerDirectory> directory = new AtomicReference<>();
    private final ScheduledExecutorService announcer =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("corvid-peer-address", true));
    private final AuditLog audit;
    private final @Nullable Listener listener;
    private final @Nullable PeerClient client;
    private volatile List<String> warnings = List.of();

    @Activate
    public PeerComponent(
            Map<String, Object> values,
            BundleContext context,
            @Reference Node node,
            @Reference Secrets secrets,
            @Reference AuditLog audit) {
        this.audit = audit;
        ListenerSettings settings = new ListenerSettings("peer", values, node, secrets);
        if (settings.get("listener").isEmpty()) {
            listener = null;
            client = null;
            return;
        }
        ListenerAddress address = secure(settings, "listener");
        ListenerAddress advertised =
                settings.get("advertised.listener").isEmpty() ? address : secure(settings, "advertised.listener");
        if (advertised.host().matches("|0\\.0\\.0\\.0|\\[[0:]+]")) {
            throw new ComponentException("Other nodes cannot connect to " + advertised + ". Set "
                    + settings.key("advertised.listener") + " to this node's https://HOST:PORT.");
        }
        Routes guarded = new Routes();
        guarded.add("/", this::serve, false);
        Listener opened = open(
                address,
                settings,
                new Listener.Purpose(
                        "certificate",
                        ServerTls.ClientAuth.REQUIRED,
                        guarded,
                        (user, password) -> false,
                        Refusals.TEXT));
        listener = opened;
        client = new PeerClient(opened.context());
        ListenerAddress announced =
                advertised.port() == 0 ? advertised.withPort(opened.address().port()) : advertised;
        announcer.scheduleWithFixedDelay(() -> announce(announced), 0, ANNOUNCE_EVERY.toMillis(), MILLISECONDS);
        // The framework withdraws them when the bundle stops, which any change of these settings causes.
        context.registerService(HealthCheck.class, () -> opened.health(warnings), null);
        context.registerService(MetricSource.class, new CertificateExpiry(opened::stores), null);
    }

    private static ListenerAddress secure(ListenerSettings settings, String end) {
        return ListenerAddress.of(settings.get(end))
                .filter(ListenerAddress::secure)
                .orElseThrow(() -> new ComponentException(
                        settings.key(end) + " is \"" + settings.get(end) + "\". Write it as https://HOST:PORT."));
    }

    private Listener open(ListenerAddress address, ListenerSettings settings, Listener.Purpose purpose) {
        try {
            return Listener.open(address, settings, purpose, audit);
        } catch (Listener.PortTaken e) {
            throw new ComponentException(e.getMessage());
        }
    }

    @Deactivate
    void stop() {
        announcer.shutdownNow();
        if (listener != null) {
            listener.close();
        }
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addRoute(HttpRoute route, Map<String, Object> properties) {
        routes.offer(route, properties, true);
    }

    void removeRoute(HttpRoute route) {
        routes.remove(route);
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    void setDirectory(PeerDirectory current) {
        directory.set(current);
    }

    void unsetDirectory(PeerDirectory gone) {
        directory.compareAndSet(gone, null);
    }

    private void announce(ListenerAddress address) {
        PeerDirectory current = directory.get();
        try {
            if (current != null) {
                current.announce(address);
                warnings = current.principals().isEmpty()
                        ? List.of("No node may ask it: list their principals in super.users.")
                        : List.of();
            }
        } catch (IOException | RuntimeException e) {
            warnings = List.of("The other nodes have not been told of it: " + e.getMessage() + ".");
        }
    }

    private HttpResponse serve(HttpRequest request) throws IOException {
        PeerDirectory current = directory.get();
        if (current == null) {
            return HttpResponse.text(503, "The node is not part of its cluster at present.\n");
        }
        if (!current.principals().contains(request.principal())) {
            audit.summarise(EventType.ACCESS_DENIED
                    .on("peer")
                    .by(request.principal(), request.client().getHostAddress())
                    .with("resourceType", "LISTENER")
                    .ended(Outcome.DENIED, "NOT_A_NODE"));
            return HttpResponse.text(
                    403, request.principal() + " is not in this node's corvid.node.principals, or else super.users.\n");
        }
        Optional<Routes.Mount> mount = routes.find(request.path());
        return mount.isPresent()
                ? mount.get().route().handle(request)
                : HttpResponse.text(404, "Nothing is served at this path.\n");
    }

    @Override
    public CompletableFuture<byte[]> ask(int node, String path, byte[] json) {
        PeerDirectory current = directory.get();
        try {
            if (client == null || current == null) {
                throw new IOException(
                        client == null
                                ? "this node has no corvid.peer.listener"
                                : "this node is not part of its cluster at present");
            }
            return client.post(current.addressOf(node), path, json);
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }
}
