package io.corvid.http;

import static java.util.Objects.requireNonNull;

import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.credentials.http.Entrance;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one listener's requests through its login to their routes. Calls may block. */
final class Doorman {
    private static final Logger LOG = LoggerFactory.getLogger(Doorman.class);

    private final Entrance entrance;
    private final Routes routes;
    private final Refusals refusals;

    Doorman(Entrance entrance, Routes routes, Refusals refusals) {
        this.entrance = entrance;
        this.routes = routes;
        this.refusals = refusals;
    }

    /** Only who has logged in learns which paths exist. */
    HttpResponse answer(ReceivedRequest request, @Nullable SSLSession tls) {
        Optional<Routes.Mount> mount = routes.find(request.path());
        if (entrance.isOpen() || mount.filter(Routes.Mount::isPublic).isPresent()) {
            return call(mount, request);
        }
        Entrance.Verdict verdict =
                entrance.admit(request.header("authorization").orElse(""), tls, request.client());
        HttpResponse response = verdict instanceof Entrance.Refused refused
                ? refusal(refused.status(), refused.message())
                : call(mount, request.from(((Entrance.Admitted) verdict).principal()));
        for (Map.Entry<String, String> header : verdict.headers().entrySet()) {
            response = response.withHeader(header.getKey(), header.getValue());
        }
        return response;
    }

    /** The reason holds nothing that the client sent. */
    void loginFailed(InetAddress client, String error, String reason) {
        entrance.loginFailed(client, error, reason);
    }

    HttpResponse refusal(int status, String message) {
        return refusals.of(status, message);
    }

    private HttpResponse call(Optional<Routes.Mount> mount, HttpRequest request) {
        try {
            return mount.isPresent()
                    ? requireNonNull(mount.get().route().handle(request), "the route's response")
                    : refusal(404, "Nothing is served at this path.");
        } catch (IOException | RuntimeException | Error e) {
            LOG.warn("An HTTP route failed", e);
            return refusal(500, "The route failed. The node's log has the details.");
        }
    }
}
