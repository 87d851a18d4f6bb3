package io.corvid.http;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.http.login.Method;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLSession;
import javax.security.auth.login.LoginException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one listener's requests through its login to their routes, and audits the logins. Calls may block. */
final class Doorman {
    static final String ANONYMOUS = "User:ANONYMOUS";

    private static final Logger LOG = LoggerFactory.getLogger(Doorman.class);

    private final String listener;
    private final List<Method> methods;
    private final Routes routes;
    private final Refusals refusals;
    private final AuditLog audit;

    /** With no methods, everyone is let in. */
    Doorman(String listener, List<Method> methods, Routes routes, Refusals refusals, AuditLog audit) {
        this.refusals = refusals;
        this.listener = listener;
        this.methods = methods;
        this.routes = routes;
        this.audit = audit;
    }

    /** Only who has logged in learns which paths exist. */
    HttpResponse answer(ReceivedRequest request, @Nullable SSLSession tls) {
        Optional<Routes.Mount> mount = routes.find(request.path());
        if (methods.isEmpty() || mount.filter(Routes.Mount::isPublic).isPresent()) {
            return call(mount, request);
        }
        try {
            for (Method method : methods) {
                Method.Caller caller = method.identify(
                                request.header("authorization").orElse(""), tls)
                        .orElse(null);
                if (caller != null) {
                    HttpResponse response = call(mount, admitted(request.from("User:" + caller.name())));
                    return caller.proof()
                            .map(proof -> response.withHeader("www-authenticate", proof))
                            .orElse(response);
                }
            }
        } catch (LoginException e) {
            loginFailed(request.client(), "HTTP_LOGIN_FAILED", String.valueOf(e.getMessage()));
        } catch (IOException e) {
            loginFailed(request.client(), "HTTP_LOGIN_UNCHECKED", String.valueOf(e.getMessage()));
            return refusal(503, "Logins cannot be checked at present.").withHeader("retry-after", "1");
        }
        String challenges =
                methods.stream().flatMap(method -> method.challenge().stream()).collect(joining(", "));
        return challenges.isEmpty()
                ? refusal(403, "This needs a client certificate.")
                : refusal(401, "This needs a login.").withHeader("www-authenticate", challenges);
    }

    private HttpRequest admitted(HttpRequest request) {
        if (audit.records(AuditLog.LOGIN)) {
            audit.summarise(Act.of(AuditLog.LOGIN, listener)
                    .by(request.principal(), request.client().getHostAddress())
                    .with("protocol", "HTTP")
                    .ended(Outcome.SUCCESS, null));
        }
        return request;
    }

    /** The reason holds nothing that the client sent. */
    void loginFailed(InetAddress client, String error, String reason) {
        audit.summarise(Act.of("login.failure", listener)
                .by("unknown", client.getHostAddress())
                .ended(Outcome.FAILURE, error)
                .with("reason", reason));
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
