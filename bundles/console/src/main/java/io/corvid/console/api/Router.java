package io.corvid.console.api;

import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.console.access.Logins;
import io.corvid.console.access.Right;
import io.corvid.console.web.Json;
import io.corvid.console.web.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The table of routes. Add to it only before the first request. */
final class Router {
    /** A line of the table, as the API shows it. Only logging in needs no right. */
    record Line(String method, String path, String scope, String right) {}

    /** Returns what becomes the answer's JSON, or a whole response. */
    interface Handler {
        Object handle(Call call) throws IOException;
    }

    /** For someone who has not logged in. */
    interface OpenHandler {
        Object handle(HttpRequest request) throws IOException;
    }

    private final Logins logins;
    private final Map<String, OpenHandler> handlers = new HashMap<>();
    private final List<Line> table = new ArrayList<>();

    Router(Logins logins) {
        this.logins = logins;
    }

    void named(String line, Right right, Handler handler) {
        add(line, Scope.NAMED, right, handler);
    }

    void listed(String line, Right right, Handler handler) {
        add(line, Scope.LISTED, right, handler);
    }

    void cluster(String line, Right right, Handler handler) {
        add(line, Scope.CLUSTER, right, handler);
    }

    private void add(String line, Scope scope, Right right, Handler handler) {
        put(line, scope.name().toLowerCase(Locale.ROOT), right.label(), request -> {
            Call call = new Call(request, logins.caller(request));
            scope.check(call, right);
            return handler.handle(call);
        });
    }

    void open(String line, OpenHandler handler) {
        put(line, "open", "none", handler);
    }

    /** A line is like {@code POST topic/settings}. */
    private void put(String line, String scope, String right, OpenHandler handler) {
        String[] words = line.split(" ", 2);
        table.add(new Line(words[0], words[1], scope, right));
        handlers.put(line, handler);
    }

    List<Line> table() {
        return List.copyOf(table);
    }

    HttpResponse answer(String path, HttpRequest request) throws IOException {
        OpenHandler handler = handlers.get(request.method() + " " + path);
        if (handler == null) {
            throw table.stream().anyMatch(line -> line.path().equals(path))
                    ? new Problem(405, "This route does not take that method.")
                    : Problem.missing("The console has no such route. Reload the page.");
        }
        Object answer = handler.handle(request);
        return answer instanceof HttpResponse whole ? whole : Json.response(200, answer);
    }
}
