package io.corvid.itests.plugins.greeter;

import io.corvid.api.command.Command;
import io.corvid.api.command.Invocation;
import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** A plugin with a command, a route and a health check. Its manifest can tell it to misbehave. */
@Component(
        configurationPid = "corvid.plugin.greeter",
        property = {Command.NAME + "=greet", HttpRoute.PATH + "=/greet"})
public final class Greeter implements Command, HttpRoute, HealthCheck {
    public static final String BEHAVIOUR = "Test-Behaviour";

    private final String greeting;
    private final String behaviour;

    @Activate
    public Greeter(BundleContext context, Map<String, Object> settings) throws InterruptedException {
        greeting = settings.getOrDefault("greeting", "Hello") + " from "
                + context.getBundle().getVersion();
        behaviour = String.valueOf(context.getBundle().getHeaders().get(BEHAVIOUR));
        if (greeting.startsWith("rude")) {
            throw new ComponentException("'greeting' is rude; choose a polite one");
        }
        if (behaviour.equals("throw")) {
            throw new IllegalStateException("the directory server is down");
        }
        if (behaviour.equals("hang")) {
            new CountDownLatch(1).await();
        }
    }

    @Override
    public void run(Invocation invocation) {
        invocation.print(greeting + " to " + invocation.arguments());
    }

    @Override
    public HttpResponse handle(HttpRequest request) throws IOException {
        return HttpResponse.text(
                200, greeting + " to " + request.parameter("name").orElseThrow(IOException::new));
    }

    @Override
    public Health check() {
        return behaviour.equals("unhealthy")
                ? Health.failed("The greeter has lost its voice.")
                : Health.ready(greeting);
    }
}
