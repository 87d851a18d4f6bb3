package io.corvid.console.api;

import io.corvid.api.access.NamePattern;
import io.corvid.api.http.HttpRequest;
import io.corvid.console.access.Door;
import io.corvid.console.access.Logins;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Neighbours;
import io.corvid.console.web.Fields;
import io.corvid.console.web.Problem;
import io.corvid.credentials.event.EventType;
import io.corvid.credentials.http.Entrance;
import io.corvid.users.accounts.Account;
import io.corvid.users.accounts.Accounts;
import io.corvid.users.accounts.Grant;
import io.corvid.users.accounts.Role;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Logging in and out, and making the first administrator. */
record SessionRoutes(Logins logins, Accounts accounts, Neighbours neighbours) {
    /** @param rights for each that the user has, the patterns of the names that it is for */
    private record Session(
            String user,
            List<String> roles,
            boolean hasPassword,
            Map<String, List<String>> rights,
            String cluster,
            List<String> features) {}

    void addTo(Router router) {
        router.open(
                "GET login",
                request -> Map.of(
                        "password", door().ways().password(),
                        "listener", door().ways().listener(),
                        "invited",
                                door().invitation().isOpen() && accounts.all().isEmpty()));
        router.open("POST login", this::logIn);
        router.open("POST " + Api.LISTENER_LOGIN, this::logInAtListener);
        router.open("POST setup", this::setUp);
        router.listed("GET session", Right.VIEW, this::session);
        router.listed("POST password", Right.VIEW, this::changePassword);
        router.listed("DELETE session", Right.VIEW, call -> logins.leave(call.request()));
    }

    private Door door() {
        return logins.door();
    }

    private Object logIn(HttpRequest request) throws IOException {
        Fields body = Fields.of(request.body());
        String name = Account.normalized(body.text("name")).strip();
        logins.checkPassword(name, body.text("password"), request);
        return logins.admit(name, body.text("password"), request);
    }

    private Object logInAtListener(HttpRequest request) throws IOException {
        if (!door().ways().listener() || request.principal().equals(Entrance.ANONYMOUS)) {
            throw Problem.forbidden(
                    "This listener asks for no certificate and no Kerberos ticket. See corvid.http.authentication.");
        }
        if (request.header("authorization").orElse("").regionMatches(true, 0, "Basic ", 0, "Basic ".length())) {
            throw Problem.forbidden("Type a password into the console's own form.");
        }
        return logins.admit(Account.normalized(request.principal().replaceFirst("^User:", "")), request);
    }

    private Object setUp(HttpRequest request) throws IOException {
        Fields body = Fields.of(request.body());
        Account first = new Account(
                Account.normalized(body.text("name")).strip(), true, List.of(new Grant(Role.ADMINISTRATOR, List.of())));
        String password = Account.normalized(body.text("password"));
        boolean invited = door().invitation().redeem(body.text("token"), () -> {
            if (!accounts.all().isEmpty()) {
                throw Problem.forbidden(
                        "The cluster has users by now, so this link is spent. See 'corvid user grant'.");
            }
            UserRoutes.checked(() -> Account.checkPassword(first.name(), password));
            logins.as(first, request)
                    .audited(
                            EventType.USER_ADD
                                    .on(first.name())
                                    .with("new", first.roles())
                                    .with("invited", true),
                            () -> {
                                accounts.setPassword(first.name(), password);
                                accounts.setGrants(first.name(), first.grants());
                            });
        });
        if (!invited) {
            logins.failed("unknown", request, "HTTP_LOGIN_FAILED", "Invalid link for the first administrator");
            throw Problem.forbidden("This link is not valid. It works once, and until the node stops. Use the one that "
                    + "the node printed last, or 'corvid user add' and 'corvid user grant'.");
        }
        return logins.admit(first.name(), password, request);
    }

    private Object session(Call call) {
        Account account = call.caller().account();
        Map<String, List<String>> rights = new TreeMap<>();
        for (Right right : Right.values()) {
            right.givenBy(account.grants())
                    .flatMap(grant ->
                            grant.isLimited() ? grant.names().stream().map(NamePattern::toString) : Stream.of("*"))
                    .forEach(pattern -> rights.computeIfAbsent(right.label(), any -> new ArrayList<>())
                            .add(pattern));
        }
        List<String> features = Stream.of("registry", "connect", "mirror", "s3.archive")
                .filter(neighbours::hasBundle)
                .toList();
        return new Session(
                account.name(), account.roles(), account.hasPassword(), rights, logins.clusterId(), features);
    }

    /** That ends every session of the user's, so this one is made anew. */
    private Object changePassword(Call call) throws IOException {
        String name = call.caller().account().name();
        String password = Account.normalized(call.body().text("password"));
        try {
            logins.checkPassword(name, call.body().text("old"), call.request());
        } catch (Problem e) {
            throw e.status() == 401 ? Problem.malformed("The present password is wrong.") : e;
        }
        UserRoutes.checked(() -> Account.checkPassword(name, password));
        call.caller().audited(EventType.USER_ALTER.on(name), () -> accounts.setPassword(name, password));
        return logins.admit(name, password, call.request());
    }
}
