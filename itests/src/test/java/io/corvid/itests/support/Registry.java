package io.corvid.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A client of a schema registry's REST API. Bodies are text as it stands, or anything else as JSON. */
public final class Registry {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** An answer of any status. */
    public record Answer(int status, String body, String contentType) {
        public JsonNode json() {
            return Unchecked.get(() -> JSON.readTree(body));
        }

        /** The body of an answer that must be a success. */
        public JsonNode ok() {
            assertThat(status).as(body).isEqualTo(200);
            return json();
        }

        /** The status follows from the code. */
        public Answer assertRefused(int code, String... messageParts) {
            assertThat(json().path("error_code").asInt()).as(body).isEqualTo(code);
            assertThat(status).as(body).isEqualTo(code < 1000 ? code : code / 100);
            Stream.of(messageParts)
                    .forEach(part -> assertThat(json().get("message").asText()).contains(part));
            return this;
        }
    }

    private final HttpClient client;
    private final String url;
    private final Map<String, String> headers;

    public Registry(String url) {
        this(
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build(),
                url,
                Map.of("content-type", "application/vnd.schemaregistry.v1+json"));
    }

    public Registry(HttpClient client, String url, Map<String, String> headers) {
        this.client = client;
        this.url = url;
        this.headers = headers;
    }

    /** Gives a node that has not started a registry listener. The feature is the caller's to name. */
    public static Registry on(Node node) {
        Registry registry = new Registry("http://127.0.0.1:" + Ports.free());
        node.set("corvid.registry.listener", registry.url());
        return registry;
    }

    public String url() {
        return url;
    }

    public Registry withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new Registry(client, url, more);
    }

    public Registry as(String user, String password) {
        return withHeader(
                "authorization",
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    public static String encode(String subject) {
        return URLEncoder.encode(subject, UTF_8).replace("+", "%20");
    }

    public Answer get(String path) {
        return send("GET", path, null);
    }

    public Answer post(String path, Object body) {
        return send("POST", path, body);
    }

    public Answer put(String path, Object body) {
        return send("PUT", path, body);
    }

    public Answer delete(String path) {
        return send("DELETE", path, null);
    }

    /** Registers an Avro schema, and returns its id. */
    public int register(String subject, String schema) {
        return offer(subject, Map.of("schema", schema)).ok().get("id").asInt();
    }

    public int registerJson(String subject, String schema) {
        return offer(subject, Map.of("schema", schema, "schemaType", "JSON"))
                .ok()
                .get("id")
                .asInt();
    }

    /** Asks to register, with any answer. */
    public Answer offer(String subject, Map<String, ?> request) {
        return post("/subjects/" + encode(subject) + "/versions", request);
    }

    public Answer send(String method, String path, Object body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .timeout(Duration.ofSeconds(60))
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(
                                        body instanceof String text
                                                ? text
                                                : Unchecked.get(() -> JSON.writeValueAsString(body))));
        headers.forEach(request::header);
        HttpResponse<String> response =
                Unchecked.get(() -> client.send(request.build(), HttpResponse.BodyHandlers.ofString()));
        return new Answer(
                response.statusCode(),
                response.body(),
                response.headers().firstValue("content-type").orElse(""));
    }
}
