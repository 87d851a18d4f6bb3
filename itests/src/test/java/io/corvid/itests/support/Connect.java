package io.corvid.itests.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.itests.plugins.lines.LineSource;
import io.corvid.itests.support.Registry.Answer;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.util.Map;

/**
 * A client of Connect's REST API.
 *
 * @param api the registry's errors have the same form, so its client serves here too
 */
public record Connect(Registry api) {
    private static final Map<String, String> JSON = Map.of("content-type", "application/json");

    public static Connect at(String url) {
        return new Connect(new Registry(HttpClient.newHttpClient(), url, JSON));
    }

    /** Gives a node that has not started a listener, and the tests' connectors. The feature is the caller's to name. */
    public static Connect on(Node node) {
        return on(node, "http://127.0.0.1:");
    }

    /** With TLS, where callers log in by certificate. */
    public static Connect securelyOn(Node node) {
        return on(node.set("corvid.connect.authentication", "certificate"), "https://localhost:");
    }

    private static Connect on(Node node, String address) {
        Path plugins = Project.scratch("connectors");
        TestJars.plain(LineSource.class, plugins.resolve("lines.jar"));
        String url = address + Ports.free();
        node.set("corvid.connect.listener", url).set("plugin.path", plugins);
        return at(url);
    }

    /** Gives a node that has not started a worker's file with these settings. */
    public static Path workerFile(Node node, Map<String, ?> settings) {
        Path file = ServerProperties.write(settings, Project.scratch("worker").resolve("worker.properties"));
        node.set("corvid.connect.config", file);
        return file;
    }

    public Connect as(User user) {
        HttpClient client = HttpClient.newBuilder()
                .sslContext(user.certificates().context())
                .build();
        return new Connect(new Registry(client, api.url(), JSON));
    }

    /** Asks to create a connector, with any answer. */
    public Answer offer(String name, Map<String, ?> settings) {
        return api.post("/connectors", Map.of("name", name, "config", settings));
    }

    /** Connect answers 409 while its workers rebalance. */
    public Answer create(String name, Map<String, ?> settings) {
        Answer answer = Poll.eventually().until(() -> offer(name, settings), each -> each.status() != 409);
        assertThat(answer.status()).as(answer.body()).isEqualTo(201);
        return answer;
    }

    public void delete(String name) {
        Answer answer = Poll.eventually().until(() -> api.delete("/connectors/" + name), each -> each.status() != 409);
        assertThat(answer.status()).as(answer.body()).isEqualTo(204);
    }

    /** The status of the connector's first task, once it is in this state. */
    public JsonNode awaitTask(String name, String state) {
        String path = "/connectors/" + name + "/status";
        return Poll.eventually()
                .until(
                        () -> api.get(path).json(),
                        status -> status.at("/tasks/0/state").asText().equals(state))
                .at("/tasks/0");
    }

    public void awaitHealth() {
        Poll.eventually().ignoreExceptions().until(() -> api.get("/health").status() == 200);
    }
}
