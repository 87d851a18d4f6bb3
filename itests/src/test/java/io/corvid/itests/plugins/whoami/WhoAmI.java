package io.corvid.itests.plugins.whoami;

import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import java.util.Map;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** A route that tells its caller's name, and a setting of its own. */
@Component(configurationPid = "corvid.plugin.whoami", property = HttpRoute.PATH + "=/whoami")
public final class WhoAmI implements HttpRoute {
    private final Object motto;

    @Activate
    public WhoAmI(Map<String, Object> settings) {
        motto = settings.getOrDefault("motto", "");
    }

    @Override
    public HttpResponse handle(HttpRequest request) {
        return HttpResponse.text(200, request.path().endsWith("/motto") ? motto.toString() : request.principal());
    }
}
