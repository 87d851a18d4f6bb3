package io.corvid.http;

import static java.util.Objects.requireNonNullElse;

import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.http.HttpRoute;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the {@link HttpRoute} services on {@code corvid.http.listener}. */
@Component(configurationPid = "corvid.http", immediate = true)
@Designate(ocd = HttpComponent.Config.class)
public final class HttpComponent implements HealthCheck {
    private static final Logger LOG = LoggerFactory.getLogger(HttpComponent.class);
    private static final String DEFAULT_LISTENER = "http://127.0.0.1:8080";

    /** The server's settings. */
    @ObjectClassDefinition(name = "HTTP server")
    public @interface Config {
        @AttributeDefinition(required = false, description = "http://HOST:PORT, or empty for no server.")
        @Nullable
        String corvid_http_listener();
    }

    private final Routes routes = new Routes();
    private final @Nullable HttpServer server;
    private final Health health;

    @Activate
    public HttpComponent(Config config) {
        String configured = config.corvid_http_listener();
        String listener = requireNonNullElse(configured, DEFAULT_LISTENER);
        HttpServer bound = null;
        Health outcome = Health.ready("Off: corvid.http.listener is empty");
        try {
            if (!listener.isEmpty()) {
                bound = new HttpServer(ListenerAddress.parse(listener), routes);
                outcome = Health.ready("Listening on " + ListenerAddress.format(bound.address()));
                LOG.debug("{}", outcome.detail());
            }
        } catch (IOException e) {
            String failure = "Cannot listen on " + listener + ": " + e.getMessage()
                    + ". Free the port, or set corvid.http.listener to another.";
            if (configured != null) {
                throw new ComponentException(failure);
            }
            // A stock server.properties asks for no HTTP port, and must work where this one is taken.
            LOG.warn("{} The node goes on without HTTP.", failure);
            outcome = Health.ready("Off. " + failure);
        }
        server = bound;
        health = outcome;
    }

    @Deactivate
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addRoute(HttpRoute route, Map<String, Object> properties) {
        if (properties.get(HttpRoute.PATH) instanceof String path) {
            routes.add(path, route);
        }
    }

    void removeRoute(HttpRoute route) {
        routes.remove(route);
    }

    @Override
    public Health check() {
        return health;
    }
}
