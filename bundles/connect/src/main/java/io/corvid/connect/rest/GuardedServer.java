package io.corvid.connect.rest;

import io.corvid.api.http.HttpRoute;
import io.corvid.credentials.Causes;
import io.corvid.credentials.http.Entrance;
import io.corvid.credentials.http.ListenerAddress;
import io.corvid.credentials.http.ServerTls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.apache.kafka.connect.runtime.Herder;
import org.apache.kafka.connect.runtime.WorkerConfig;
import org.apache.kafka.connect.runtime.rest.ConnectRestServer;
import org.apache.kafka.connect.runtime.rest.RestServerConfig;
import org.eclipse.jetty.io.ssl.SslHandshakeListener;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.LocalConnector;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.glassfish.jersey.server.ResourceConfig;
import org.jspecify.annotations.Nullable;

/** Kafka's REST server, with the TLS of the node's other listeners and with Corvid's filters before all others. */
public final class GuardedServer extends ConnectRestServer {
    private static final int MOST_CONNECTIONS = 256;
    private static final int LARGEST_HEADERS = 64 * 1024;
    private static final Duration DRAIN_LIMIT = Duration.ofSeconds(3);

    private final ListenerAddress wanted;
    private final Entrance entrance;
    private final Server jetty;
    private final ServerConnector connector;
    private final LocalConnector local;
    private List<Object> filters = List.of();
    private boolean closed;

    public GuardedServer(WorkerConfig config, Forwarder forwarder, ListenerAddress wanted, Entrance entrance) {
        super(config.rebalanceTimeout(), forwarder, settings(config, wanted));
        this.wanted = wanted;
        this.entrance = entrance;
        // Kafka shows its server only through a connector.
        jetty = createConnector("http://localhost:0").getServer();
        connector = connector(entrance.tls());
        local = new LocalConnector(jetty, plainHttp());
        local.setName("local");
        jetty.setConnectors(new Connector[] {connector, local});
        jetty.addBean(new NetworkConnectionLimit(MOST_CONNECTIONS, jetty));
    }

    private static Map<String, Object> settings(WorkerConfig config, ListenerAddress address) {
        Map<String, Object> settings = new HashMap<>(config.originals());
        settings.put(RestServerConfig.LISTENERS_CONFIG, address.toString());
        settings.remove(RestServerConfig.REST_ADVERTISED_LISTENER_CONFIG);
        return settings;
    }

    private static HttpConnectionFactory plainHttp() {
        HttpConfiguration http = new HttpConfiguration();
        http.setRequestHeaderSize(LARGEST_HEADERS);
        http.setSendServerVersion(false);
        http.addCustomizer(Arrival::note);
        return new HttpConnectionFactory(http);
    }

    private ServerConnector connector(@Nullable ServerTls tls) {
        HttpConnectionFactory plain = plainHttp();
        ServerConnector made = tls == null
                ? new ServerConnector(jetty, plain)
                : new ServerConnector(jetty, secure(tls, plain.getProtocol()), plain);
        // By this name Kafka finds the listener to advertise.
        made.setName(tls == null ? "http_corvid" : "https_corvid");
        made.setHost(entrance.local().getAddress().isAnyLocalAddress() ? null : wanted.host());
        made.setPort(wanted.port());
        made.setIdleTimeout(DEFAULT_REST_REQUEST_TIMEOUT_MS);
        return made;
    }

    private SslConnectionFactory secure(ServerTls tls, String next) {
        SslContextFactory.Server engines = new SslContextFactory.Server() {
            @Override
            public SSLEngine newSSLEngine() {
                return tls.newEngine();
            }

            @Override
            public SSLEngine newSSLEngine(String host, int port) {
                return tls.newEngine();
            }
        };
        engines.setSslContext(entrance.context().current().context());
        SslConnectionFactory factory = new SslConnectionFactory(engines, next);
        factory.setEnsureSecureRequestCustomizer(false);
        factory.addBean(new SslHandshakeListener() {
            @Override
            public void handshakeFailed(Event event, Throwable failure) {
                if (failure instanceof SSLException
                        && event.getEndPoint().getRemoteSocketAddress() instanceof InetSocketAddress client) {
                    entrance.loginFailed(
                            client.getAddress(), "SSL_HANDSHAKE_FAILED", String.valueOf(failure.getMessage()));
                }
            }
        });
        return factory;
    }

    /** Takes the port, which {@code key} names. Callers wait there until {@link #serve}. */
    public ListenerAddress listen(String key) throws IOException {
        try {
            connector.open();
        } catch (IOException e) {
            throw new IOException(wanted.taken(key, Causes.of(e)), e);
        }
        return wanted.withPort(connector.getLocalPort());
    }

    public void serve(Herder herder, Vouchers vouchers, Guard guard) {
        filters = List.of(new Login(entrance, vouchers), guard);
        connector.setAccepting(false);
        initializeServer();
        jetty.setStopAtShutdown(false);
        jetty.setStopTimeout(DRAIN_LIMIT.toMillis());
        initializeResources(herder);
        connector.setAccepting(true);
    }

    /** The same API, for callers whom another of the node's services has let in. */
    public HttpRoute localRoute(Vouchers vouchers) {
        return new LocalRoute(local, vouchers, advertisedUrl());
    }

    @Override
    protected void configureExtensions(ResourceConfig resources, ResourceConfig admin) {
        filters.forEach(resources::register);
        super.configureExtensions(resources, admin);
    }

    /** It may be called again. */
    public void close() {
        if (!closed) {
            closed = true;
            connector.close();
            stop();
        }
    }
}
