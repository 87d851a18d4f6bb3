package io.corvid.console;

import static java.util.stream.Collectors.toSet;

import io.corvid.api.health.Health;
import io.corvid.api.health.HealthCheck;
import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import io.corvid.api.node.Node;
import io.corvid.api.secret.Secrets;
import io.corvid.console.access.Door;
import io.corvid.console.access.Guesses;
import io.corvid.console.access.Invitation;
import io.corvid.console.access.Ways;
import io.corvid.console.api.Api;
import io.corvid.console.web.Assets;
import io.corvid.console.web.Perimeter;
import io.corvid.console.web.Problem;
import io.corvid.credentials.http.ListenerAddress;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** The console's routes and health. Its pages are served also while the node has no cluster, and then say so. */
@Component(configurationPid = ConsoleKeys.PID, immediate = true)
public final class Console implements HealthCheck {
    private static final String LISTENER = "corvid.http.listener";

    private final Assets assets = new Assets();
    private final Perimeter perimeter;
    private final Door door;
    private final Health health;
    private final Secrets secrets;
    private final List<ServiceRegistration<?>> published = new ArrayList<>();

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Backend backend;

    @Activate
    public Console(ConsoleKeys keys, @Reference Node node, @Reference Secrets secrets) {
        this.secrets = secrets;
        String listener = keys.corvid_http_listener();
        try {
            ListenerAddress address =
                    ListenerAddress.parse(LISTENER, listener.isEmpty() ? ConsoleKeys.USUAL_LISTENER : listener);
            Ways ways =
                    listener.isEmpty() ? new Ways(false, false) : Ways.of(address, keys.corvid_http_authentication());
            String url = (address.host().matches("|0\\.0\\.0\\.0|\\[[0:]+]")
                            ? new ListenerAddress(address.secure(), "localhost", address.port())
                            : address)
                    .toString();
            perimeter = perimeterOf(keys, address, node);
            door = new Door(
                    ways,
                    address.secure(),
                    Duration.ofMillis(keys.corvid_console_session_ms()),
                    new Guesses(InstantSource.system()),
                    new Invitation(url, System.out));
            health = listener.isEmpty() ? Health.ready("Off: " + LISTENER + " is empty") : healthOf(ways, url);
        } catch (IOException e) {
            throw new ComponentException("The console cannot use " + LISTENER + ": " + e.getMessage());
        }
    }

    private static Health healthOf(Ways ways, String url) {
        return ways.password() || ways.listener()
                ? Health.ready("At " + url + Assets.ROOT)
                : Health.degraded("Nobody can log in, since a password would cross the network in clear. Write "
                        + LISTENER + " with https://.");
    }

    /** The names that the node has for its clients are its own too. */
    private static Perimeter perimeterOf(ConsoleKeys keys, ListenerAddress address, Node node) {
        List<String> listed = Stream.of(keys.corvid_console_hosts().split("[,\\s]+", -1))
                .filter(name -> !name.isEmpty())
                .toList();
        if (!listed.stream().allMatch(name -> name.matches("[\\w.-]+"))) {
            throw new ComponentException("corvid.console.hosts is \"" + keys.corvid_console_hosts()
                    + "\". List plain names such as kafka.bank.example, with no scheme, port or star, and in ASCII.");
        }
        Stream<String> advertised = Pattern.compile("://([\\w.-]+):")
                .matcher(node.kafkaSettings().getOrDefault("advertised.listeners", ""))
                .results()
                .map(found -> found.group(1));
        return new Perimeter(
                inLowerCase(Stream.concat(advertised, Stream.of(address.host()))), inLowerCase(listed.stream()));
    }

    private static Set<String> inLowerCase(Stream<String> names) {
        return names.map(name -> name.toLowerCase(Locale.ROOT)).collect(toSet());
    }

    @Activate
    void start(BundleContext context) {
        HttpRoute toConsole =
                request -> HttpResponse.text(302, "See " + Assets.ROOT + "\n").withHeader("location", Assets.ROOT);
        mount(context, toConsole, Map.of(HttpRoute.PATH, "/", HttpRoute.PUBLIC, true, HttpRoute.EXACT, true));
        mount(context, this::answer, Map.of(HttpRoute.PATH, Assets.ROOT, HttpRoute.PUBLIC, true));
        // This one alone is not public, so the listener asks for a certificate or a ticket.
        mount(context, this::answer, Map.of(HttpRoute.PATH, Api.ROOT + Api.LISTENER_LOGIN));
        published.add(context.registerService(Door.class, door, null));
    }

    private void mount(BundleContext context, HttpRoute route, Map<String, Object> properties) {
        published.add(context.registerService(HttpRoute.class, route, FrameworkUtil.asDictionary(properties)));
    }

    @Deactivate
    void stop() {
        published.forEach(ServiceRegistration::unregister);
    }

    private HttpResponse answer(HttpRequest request) {
        try {
            perimeter.checkHost(request);
            return assets.secured(request.path().startsWith(Api.ROOT) ? call(request) : assets.answer(request));
        } catch (IOException | Problem e) {
            Problem problem = Problem.of(e);
            return assets.secured(new Problem(problem.status(), secrets.redact(problem.getMessage())).response());
        }
    }

    private HttpResponse call(HttpRequest request) throws IOException {
        perimeter.checkOrigin(request);
        Backend current = backend;
        if (current == null) {
            throw Problem.unavailable("This node is not part of its cluster at present. 'corvid status' says why.");
        }
        return current.api().answer(request);
    }

    @Override
    public Health check() {
        return backend == null ? Health.starting("Waiting for the cluster") : health;
    }
}
