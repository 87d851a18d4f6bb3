package io.corvid.platform.admin;

import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import io.corvid.platform.NodeManager;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code /health/live} and {@code /health/ready}. They need no login, so they tell states and no details. */
@Component(property = {HttpRoute.PATH + "=/health", HttpRoute.PUBLIC + "=true"})
public final class HealthRoute implements HttpRoute {
    private final NodeManager node;

    @Activate
    public HealthRoute(@Reference NodeManager node) {
        this.node = node;
    }

    @Override
    public HttpResponse handle(HttpRequest request) {
        if (!request.method().equals("GET")) {
            return HttpResponse.text(405, "Use GET.\n").withHeader("allow", "GET, HEAD");
        }
        return switch (request.path()) {
            case "/health/live" -> HttpResponse.json(200, "{\"live\":true}\n");
            case "/health/ready" -> {
                boolean ready = node.status().obstacles().isEmpty();
                yield HttpResponse.json(ready ? 200 : 503, "{\"ready\":" + ready + "}\n");
            }
            default -> HttpResponse.text(404, "Ask for /health/live or /health/ready.\n");
        };
    }
}
