package io.corvid.console.api;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Neighbours;
import io.corvid.console.cluster.RestApi;
import io.corvid.console.web.Json;
import io.corvid.console.web.Problem;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Connect worker of this node. It asks the authorizers, hides passwords, and audits by itself. */
record ConnectorRoutes(Neighbours neighbours) {
    private static final String CONNECTORS = "connectors";

    /** The connector itself, with no number, or one of its tasks. */
    private record Part(
            @Nullable Integer task,
            String state,
            String worker,
            @Nullable String trace) {}

    record Row(String name, String type, String state, int tasks, long running, long failed) {
        boolean hasFailed() {
            return failed > 0 || state.equals("FAILED");
        }
    }

    /** The settings are null for someone who may not read them. */
    private record Detail(
            String name,
            String type,
            List<Part> parts,
            @Nullable JsonNode settings) {}

    void addTo(Router router) {
        router.listed("GET connectors", Right.VIEW, this::list);
        router.named("GET connector", Right.VIEW, this::detail);
        router.named("POST connector/pause", Right.CONTROL, call -> act(call, "PUT", "pause", Map.of()));
        router.named("POST connector/resume", Right.CONTROL, call -> act(call, "PUT", "resume", Map.of()));
        router.named(
                "POST connector/restart",
                Right.CONTROL,
                call -> act(call, "POST", "restart", Map.of("includeTasks", "true")));
        router.named("POST connector/settings", Right.CONTROL, this::configure);
    }

    private RestApi connect(Call call) {
        return new RestApi(neighbours, "connect", call.caller());
    }

    /** Connect would take any other for a part of the path, or for another name. */
    private static String nameOf(Call call) {
        if (call.name().isBlank() || !call.name().equals(call.name().strip())) {
            throw Problem.missing("There is no such connector.");
        }
        return call.name();
    }

    private Object list(Call call) throws IOException {
        return call.page(
                rows(call).filter(row -> call.search().test(row.name())).toList());
    }

    /** Those that the caller may see, and first those that have failed. */
    Stream<Row> rows(Call call) throws IOException {
        return Json.items(connect(call)
                        .get(Map.of("expand", "status"), CONNECTORS)
                        .ok())
                .map(each -> each.path("status"))
                .map(status -> new Row(
                        status.path("name").asText(),
                        status.path("type").asText(),
                        status.at("/connector/state").asText(),
                        status.path("tasks").size(),
                        tasksIn(status, "RUNNING"),
                        tasksIn(status, "FAILED")))
                .filter(row -> call.caller().has(Right.VIEW, row.name()))
                .sorted(comparing((Row row) -> !row.hasFailed()).thenComparing(Row::name));
    }

    private static long tasksIn(JsonNode status, String state) {
        return Json.items(status.path("tasks"))
                .filter(task -> task.path("state").asText().equals(state))
                .count();
    }

    private Object detail(Call call) throws IOException {
        String name = nameOf(call);
        JsonNode status = connect(call).get(CONNECTORS, name, "status").ok();
        boolean controls = call.caller().has(Right.CONTROL, name);
        boolean readsSettings = controls && call.caller().may(Operation.DESCRIBE_CONFIGS, ResourceType.CONNECTOR, name);
        List<Part> parts = Stream.concat(Stream.of(status.path("connector")), Json.items(status.path("tasks")))
                .map(part -> new Part(
                        part.has("id") ? part.path("id").asInt() : null,
                        part.path("state").asText(),
                        part.path("worker_id").asText(),
                        part.has("trace") ? traceOf(part.path("trace").asText(), controls) : null))
                .toList();
        return new Detail(
                name,
                status.path("type").asText(),
                parts,
                readsSettings ? connect(call).get(CONNECTORS, name, "config").ok() : null);
    }

    /** An exception's message may quote a record, so the others get only its class. */
    private static String traceOf(String trace, boolean whole) {
        return whole ? trace : trace.split("[^\\w.$]", 2)[0];
    }

    private Object act(Call call, String method, String verb, Map<String, String> query) throws IOException {
        connect(call)
                .call(method, query, Json.MAPPER.missingNode(), CONNECTORS, nameOf(call), verb)
                .ok();
        return Map.of();
    }

    /** It takes changes, in which null removes. What is as it is shown is not sent, so a hidden password stays. */
    private Object configure(Call call) throws IOException {
        String name = nameOf(call);
        JsonNode shown = connect(call).get(CONNECTORS, name, "config").ok();
        Map<String, @Nullable String> wanted = call.body().texts("settings");
        ObjectNode patch = Json.object();

        wanted.remove("name");
        wanted.forEach((key, value) -> {
            if (!Objects.equals(value, shown.path(key).textValue())) {
                patch.put(key, value);
            }
        });
        if (!patch.isEmpty()) {
            connect(call)
                    .call("PATCH", Map.of(), patch, CONNECTORS, name, "config")
                    .ok();
        }
        return Map.of("changed", patch.size());
    }
}
