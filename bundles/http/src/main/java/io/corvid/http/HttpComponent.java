package io.corvid.http;

import io.corvid.api.audit.AuditLog;
import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.http.HttpRoute;
import io.corvid.api.metrics.MetricSource;
import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import io.corvid.credentials.http.ListenerSettings;
import io.corvid.credentials.http.ServerTls;
import io.corvid.credentials.metrics.CertificateExpiry;
import java.util.Map;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Serves the {@link HttpRoute} services on {@code corvid.http.listener}. */
@Component(configurationPid = ListenerKeys.HTTP, immediate = true)
public final class HttpComponent implements HealthCheck {

    private final Routes routes = new Routes();
    private final OptionalListener listener;

    @Activate
    public HttpComponent(
            Map<String, Object> values,
            BundleContext context,
            @Reference Node node,
            @Reference Secrets secrets,
            @Reference AuditLog audit,
            @Reference LivePasswords passwords) {
        ListenerSettings settings = new ListenerSettings("http", values, node, secrets);
        // Health checks come with no certificate.
        Listener.Purpose purpose = new Listener.Purpose(
                settings.get("authentication"), ServerTls.ClientAuth.OPTIONAL, routes, passwords, Refusals.TEXT);
        listener = OptionalListener.open(settings, ListenerKeys.USUAL_LISTENER, purpose, audit);
        context.registerService(MetricSource.class, new CertificateExpiry(listener::stores), null);
    }

    @Deactivate
    void stop() {
        listener.close();
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addRoute(HttpRoute route, Map<String, Object> properties) {
        routes.offer(route, properties, false);
    }

    void removeRoute(HttpRoute route) {
        routes.remove(route);
    }

    @Override
    public Health check() {
        return listener.health();
    }
}
