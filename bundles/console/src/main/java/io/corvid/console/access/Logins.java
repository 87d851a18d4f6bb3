package io.corvid.console.access;

import io.corvid.api.access.Permissions;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.Passwords;
import io.corvid.console.web.Assets;
import io.corvid.console.web.Json;
import io.corvid.console.web.Problem;
import io.corvid.credentials.event.EventType;
import io.corvid.users.accounts.Account;
import io.corvid.users.accounts.Sessions;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Turns a login into a session in a cookie, and that into a {@link Caller}. It is thread-safe. */
@Component(service = Logins.class)
public final class Logins {
    private final Door door;
    private final String clusterId;
    private final Passwords passwords;
    private final Sessions sessions;
    private final Permissions permissions;
    private final AuditLog audit;

    @Activate
    public Logins(
            @Reference Door door,
            @Reference ClusterAccess cluster,
            @Reference Passwords passwords,
            @Reference Sessions sessions,
            @Reference Permissions permissions,
            @Reference AuditLog audit) {
        this.door = door;
        clusterId = cluster.clusterId();
        this.passwords = passwords;
        this.sessions = sessions;
        this.permissions = permissions;
        this.audit = audit;
    }

    public Door door() {
        return door;
    }

    public String clusterId() {
        return clusterId;
    }

    /** A browser keeps no cookies apart by port, and one host may serve several clusters. */
    private String cookieName() {
        return "corvid-" + clusterId.replaceAll("[^\\w-]", "");
    }

    private Optional<String> token(HttpRequest request) {
        return Stream.of(request.header("cookie").orElse("").split(";", -1))
                .map(String::strip)
                .filter(cookie -> cookie.startsWith(cookieName() + "="))
                .map(cookie -> cookie.substring(cookieName().length() + 1))
                .findFirst();
    }

    public Caller caller(HttpRequest request) throws IOException {
        Optional<String> token = token(request);
        Optional<Account> account = token.isEmpty() ? Optional.empty() : sessions.resume(token.get());
        return as(account.orElseThrow(() -> new Problem(401, "Log in to go on.")), request);
    }

    public Caller as(Account account, HttpRequest request) {
        return new Caller(account, request.client(), permissions, audit);
    }

    /** Returns only if the password is the user's. */
    public void checkPassword(String name, String password, HttpRequest request) throws IOException {
        if (!door.ways().password()) {
            throw Problem.forbidden(
                    "This listener takes no passwords. It needs https://, and password in corvid.http.authentication.");
        }
        Duration wait = door.guesses().begin(request.client(), name);
        if (!wait.isZero()) {
            failed("unknown", request, "HTTP_LOGIN_SLOWED", "Too many wrong passwords");
            throw new Problem(429, "Too many wrong passwords. Try again in " + (wait.toSeconds() + 1) + " s.");
        }
        if (!matches(name, password, request)) {
            failed("unknown", request, "HTTP_LOGIN_FAILED", "Invalid user name or password");
            throw new Problem(401, "The name or the password is wrong.");
        }
        door.guesses().succeeded(request.client(), name);
    }

    private boolean matches(String name, String password, HttpRequest request) throws IOException {
        try {
            return passwords.match(name, Account.normalized(password));
        } catch (IOException e) {
            door.guesses().withdraw(request.client(), name);
            throw e;
        }
    }

    /**
     * A session is tied to the password as it is stored when it opens, which may no longer be the one that was checked.
     */
    public HttpResponse admit(String name, String password, HttpRequest request) throws IOException {
        String token = open(name, request);
        if (!passwords.match(name, Account.normalized(password))) {
            sessions.close(token);
            throw new Problem(401, "The password has just been changed.");
        }
        return welcome(name, token, request);
    }

    /** For someone whom the listener knows by a certificate or a ticket. */
    public HttpResponse admit(String name, HttpRequest request) throws IOException {
        return welcome(name, open(name, request), request);
    }

    private String open(String name, HttpRequest request) throws IOException {
        Optional<String> token = sessions.open(name, door.sessionLife());
        if (token.isEmpty()) {
            failed("User:" + name, request, "ROLE_MISSING", "The user has no role");
            throw Problem.forbidden("User:" + name
                    + " has no role in the console. An administrator gives one, as does 'corvid user grant'.");
        }
        return token.get();
    }

    private HttpResponse welcome(String name, String token, HttpRequest request) {
        audit.summarise(EventType.CONSOLE_LOGIN
                .on(name)
                .by("User:" + name, request.client().getHostAddress())
                .ended(Outcome.SUCCESS, null));
        return withCookie(token, door.sessionLife(), request);
    }

    public HttpResponse leave(HttpRequest request) throws IOException {
        sessions.close(token(request).orElseThrow());
        return withCookie("", Duration.ZERO, request);
    }

    private HttpResponse withCookie(String token, Duration life, HttpRequest request) {
        boolean secure = door.secure() || request.header("origin").orElse("").startsWith("https:");
        return Json.response(200, Map.of())
                .withHeader(
                        "set-cookie",
                        cookieName() + "=" + token + "; Path=" + Assets.ROOT + "; Max-Age=" + life.toSeconds()
                                + "; HttpOnly; SameSite=Strict" + (secure ? "; Secure" : ""));
    }

    /** The event holds nothing that they typed, which may be a password in the wrong field. */
    public void failed(String principal, HttpRequest request, String error, String reason) {
        audit.summarise(EventType.LOGIN_FAILURE
                .on("console")
                .by(principal, request.client().getHostAddress())
                .ended(Outcome.FAILURE, error)
                .with("reason", reason));
    }
}
