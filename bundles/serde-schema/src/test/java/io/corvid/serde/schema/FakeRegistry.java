package io.corvid.serde.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;

/** As much of a registry as serializers use, on loopback. It checks no compatibility, and keeps what it was asked. */
final class FakeRegistry implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    final List<String> requests = new CopyOnWriteArrayList<>();
    final List<ObjectNode> versions = new CopyOnWriteArrayList<>();
    volatile String authorization;
    private volatile Map.Entry<Integer, String> fixedAnswer;
    private final HttpServer server;

    FakeRegistry() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** With its URL, and these names and values. */
    Map<String, Object> settings(Object... more) {
        Map<String, Object> settings = new HashMap<>(Map.of("schema.registry.url", url(), "retries.wait.ms", 0));
        for (int i = 0; i < more.length; i += 2) {
            settings.put((String) more[i], more[i + 1]);
        }
        return settings;
    }

    SchemaSerde<Object> serde(Object... more) {
        SchemaSerde<Object> serde = new SchemaSerde<>();
        serde.configure(settings(more), false);
        return serde;
    }

    void alwaysAnswer(int status, String body) {
        fixedAnswer = Map.entry(status, body);
    }

    /** Returns the version, whose id is its place among all. */
    ObjectNode add(String subject, String type, String schema) {
        int id = versions.size() + 1;
        ObjectNode version = JSON.createObjectNode()
                .put("subject", subject)
                .put("version", of(subject).size() + 1)
                .put("id", id)
                .put("guid", new UUID(7, id).toString())
                .put("schemaType", type)
                .put("schema", schema);
        versions.add(version);
        return version;
    }

    private List<ObjectNode> of(String subject) {
        return versions.stream()
                .filter(each -> each.get("subject").asText().equals(subject))
                .toList();
    }

    private void serve(HttpExchange exchange) throws IOException {
        requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
        authorization = exchange.getRequestHeaders().getFirst("Authorization");
        Map.Entry<Integer, String> answer = fixedAnswer != null
                ? fixedAnswer
                : find(exchange.getRequestURI().getPath().split("/"), JSON.readTree(exchange.getRequestBody()))
                        .map(version -> Map.entry(200, version.toString()))
                        .orElse(Map.entry(404, "{\"error_code\":40403,\"message\":\"Schema not found\"}"));
        byte[] body = answer.getValue().getBytes(UTF_8);
        try (exchange) {
            exchange.sendResponseHeaders(answer.getKey(), body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private Optional<ObjectNode> find(String[] path, JsonNode body) {
        if (path[1].equals("schemas")) {
            String field = path[2].equals("ids") ? "id" : "guid";
            return versions.stream()
                    .filter(each -> each.get(field).asText().equals(path[3]))
                    .findFirst();
        }
        if (path.length == 5) {
            return of(path[2]).stream()
                    .filter(each -> path[4].equals("latest")
                            || each.get("version").asText().equals(path[4]))
                    .reduce((older, newer) -> newer);
        }
        Optional<ObjectNode> known = of(path[2]).stream()
                .filter(each -> each.get("schema").equals(body.get("schema")))
                .findFirst();
        return known.isPresent() || path.length == 3
                ? known
                : Optional.of(add(
                                path[2],
                                body.get("schemaType").asText(),
                                body.get("schema").asText())
                        .set("references", body.get("references")));
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
