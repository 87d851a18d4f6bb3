package io.corvid.connect;

import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/**
 * Connect's health, and its API for the console. Both are there also while the node has no cluster. No port serves the
 * route, since no listener of that name is opened.
 */
@Component(
        immediate = true,
        property = {HealthCheck.RECOVERS + "=true", HttpRoute.PATH + "=/", HttpRoute.LISTENER + "=connect"})
public final class ConnectFront implements HealthCheck, HttpRoute {
    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable ConnectComponent connect;

    @Override
    public Health check() {
        ConnectComponent current = connect;
        return current == null ? Health.starting("Waiting for the cluster") : current.health();
    }

    @Override
    public HttpResponse handle(HttpRequest request) throws IOException {
        Optional<HttpRoute> route = Optional.ofNullable(connect).flatMap(ConnectComponent::localRoute);
        return route.isPresent()
                ? route.get().handle(request)
                : HttpResponse.json(
                        503,
                        "{\"message\":\"Connect's worker does not serve at present. The node's status says why.\"}");
    }
}
