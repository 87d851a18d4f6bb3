package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A client of the console's API, which asks as the console's own pages do. */
public record Console(HttpClient client, String url, Map<String, String> headers) {
    public static final String PASSWORD = "a password for tests";
    public static final List<String> ROLES = List.of("viewer", "developer", "operator", "auditor", "administrator");

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern LINK = Pattern.compile("https?://\\S+/console/setup#(\\S+)");

    /** An answer of any status. */
    public record Answer(int status, String body, HttpHeaders headers) {
        public JsonNode ok() {
            assertThat(status).as(body).isEqualTo(200);
            return Unchecked.get(() -> JSON.readTree(body));
        }

        public void assertRefused(int expected, String... parts) {
            assertThat(status).as(body).isEqualTo(expected);
            Stream.of(parts).forEach(part -> assertThat(body).contains(part));
        }

        public String header(String name) {
            return headers.firstValue(name).orElse("");
        }
    }

    public static Console at(Node node) {
        return at(HttpClient.newBuilder(), "http://127.0.0.1:" + node.httpPort());
    }

    public static Console at(HttpClient.Builder client, String url) {
        return new Console(client.version(HttpClient.Version.HTTP_1_1).build(), url, Map.of("x-corvid-console", "1"));
    }

    /** The link that the node prints. Its first group is the token. */
    public static MatchResult invitation(Node node) {
        return Poll.eventually()
                .until(() -> LINK.matcher(node.process().output()).results().findFirst(), Optional::isPresent)
                .orElseThrow();
    }

    /** Follows that link, and makes the user "root". */
    public static Console firstAdministrator(Node node) {
        Console stranger = at(node);
        return stranger.withSessionOf(stranger.call(
                "POST setup", Map.of("token", invitation(node).group(1), "name", "root", "password", PASSWORD)));
    }

    public Console with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.compute(header, (name, old) -> value);
        return new Console(client, url, more);
    }

    /** The same session, at another node. */
    public Console on(Node node) {
        return new Console(client, at(node).url(), headers);
    }

    public Answer tryLogin(String name, String password) {
        return with("cookie", null).call("POST login", Map.of("name", name, "password", password));
    }

    public Console logIn(String name) {
        return withSessionOf(tryLogin(name, PASSWORD));
    }

    public Console withSessionOf(Answer login) {
        login.ok();
        return with("cookie", login.header("set-cookie").split(";")[0]);
    }

    /** As an administrator: adds a user. */
    public void add(String name, String... roles) {
        call("POST user?name=" + Registry.encode(name), Map.of("password", PASSWORD, "roles", List.of(roles)))
                .ok();
    }

    /** As an administrator: adds a user, and logs in as them. */
    public Console newUser(String name, String... roles) {
        add(name, roles);
        return logIn(name);
    }

    public JsonNode get(String target) {
        return call("GET " + target).ok();
    }

    public Answer call(String route) {
        return call(route, null);
    }

    /** A route is like {@code POST topic?name=orders}. A body is text as it stands, or anything else as JSON. */
    public Answer call(String route, Object body) {
        String[] words = route.split(" ", 2);
        return send(words[0], "/console/api/" + words[1], body);
    }

    public Answer send(String method, String path, Object body) {
        String text = body == null || body instanceof String
                ? (String) body
                : Unchecked.get(() -> JSON.writeValueAsString(body));
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .timeout(Duration.ofSeconds(60))
                .method(
                        method,
                        text == null ? HttpRequest.BodyPublishers.noBody() : HttpRequest.BodyPublishers.ofString(text));
        headers.forEach(request::header);
        HttpResponse<String> response =
                Unchecked.get(() -> client.send(request.build(), HttpResponse.BodyHandlers.ofString()));
        return new Answer(response.statusCode(), response.body(), response.headers());
    }

    /** The value at this place in each item. */
    public static List<String> column(JsonNode items, String pointer) {
        return StreamSupport.stream(items.spliterator(), false)
                .map(item -> item.at(pointer).asText())
                .toList();
    }
}
