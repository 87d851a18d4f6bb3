package io.corvid.registry.rest;

import io.corvid.registry.model.Subject;
import io.corvid.registry.rules.Code;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.store.Deadline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Finds the route of a request. Patterns are like {@code GET subjects/{subject}/versions}. */
final class Router {
    /** Less than the HTTP server gives a route. */
    private static final Duration LIMIT = Duration.ofSeconds(25);

    private record Route(String method, List<String> parts, Function<Call, Object> handler) {
        Optional<Map<String, String>> match(List<String> path) {
            if (path.size() != parts.size()) {
                return Optional.empty();
            }
            Map<String, String> variables = new HashMap<>();
            for (int i = 0; i < parts.size(); i++) {
                String part = parts.get(i);
                if (part.startsWith("{") && !path.get(i).isEmpty()) {
                    variables.put(part.substring(1, part.length() - 1), path.get(i));
                } else if (!part.equals(path.get(i))) {
                    return Optional.empty();
                }
            }
            return Optional.of(variables);
        }
    }

    private final List<Route> routes = new ArrayList<>();

    /** Only before the first request. */
    void add(String pattern, Function<Call, Object> handler) {
        List<String> words = List.of(pattern.split("[ /]", -1));
        routes.add(new Route(words.get(0), words.subList(1, words.size()), handler));
    }

    Reply answer(
            Caller caller, String method, List<String> segments, Function<String, List<String>> query, byte[] body) {
        List<String> path = withoutOuterSlashes(segments);
        String context = Subject.DEFAULT_CONTEXT;
        if (path.size() > 2 && path.get(0).equals("contexts")) {
            context = contextNamed(path.get(1));
            path = path.subList(2, path.size());
        }
        boolean known = false;
        for (Route route : routes) {
            Optional<Map<String, String>> variables = route.match(path);
            known |= variables.isPresent();
            if (variables.isPresent() && route.method().equals(method)) {
                try {
                    return Reply.of(route.handler()
                            .apply(new Call(
                                    caller, context, variables.get(), query, new Body(body), Deadline.in(LIMIT))));
                } catch (Refusal refusal) {
                    return Reply.of(refusal);
                }
            }
        }
        return Reply.of(
                known
                        ? new Refusal(Code.WRONG_METHOD, "HTTP 405 Method Not Allowed")
                        : new Refusal(Code.NO_ROUTE, "HTTP 404 Not Found"));
    }

    /** A client whose base URL ends in a slash sends two at the start. */
    private static List<String> withoutOuterSlashes(List<String> segments) {
        List<String> path = segments.stream().dropWhile(String::isEmpty).toList();
        return !path.isEmpty() && path.get(path.size() - 1).isEmpty() ? path.subList(0, path.size() - 1) : path;
    }

    /** From {@code prod}, {@code .prod} or {@code :.prod:}. */
    static String contextNamed(String text) {
        String name = text.replace(":", "");
        return name.startsWith(".") ? name : "." + name;
    }
}
