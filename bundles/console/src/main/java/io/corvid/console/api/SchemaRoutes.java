package io.corvid.console.api;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Neighbours;
import io.corvid.console.cluster.RestApi;
import io.corvid.console.web.Json;
import io.corvid.console.web.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The registry of this node. It asks the authorizers, and audits, by itself. */
record SchemaRoutes(Neighbours neighbours) {
    static final String REGISTRY = "registry";

    private static final String SUBJECTS = "subjects";
    private static final String VERSIONS = "versions";

    private record Row(String name, String type, int version, int id, long proposals) {}

    private record Detail(
            String name,
            JsonNode versions,
            JsonNode shown,
            String compatibility,
            JsonNode consumers,
            List<JsonNode> proposals) {}

    void addTo(Router router) {
        router.listed("GET schemas", Right.VIEW, this::list);
        router.named("GET schema", Right.VIEW, this::detail);
        router.named(
                "GET schema/differences",
                Right.VIEW,
                call -> SideBySide.of(textOf(call, call.parameter("from")), textOf(call, call.parameter("to"))));
        router.named("POST schema/check", Right.VIEW, this::check);
        router.named("POST schema/approve", Right.ANSWER_PROPOSALS, call -> answer(call, "approve"));
        router.named("POST schema/reject", Right.ANSWER_PROPOSALS, call -> answer(call, "reject"));
    }

    private RestApi registry(Call call) {
        return new RestApi(neighbours, REGISTRY, call.caller());
    }

    private Object list(Call call) throws IOException {
        RestApi registry = registry(call);
        Map<String, Long> waiting = Json.items(registry.get("proposals").ok())
                .collect(groupingBy(proposal -> proposal.path("subject").asText(), Collectors.counting()));
        // Those with a proposal come first, and may have no version yet.
        Call.Listing<String> page = call.page(Stream.concat(
                        waiting.keySet().stream().sorted(),
                        Json.items(registry.get(SUBJECTS).ok()).map(JsonNode::asText))
                .distinct()
                .filter(call.search().and(name -> call.caller().has(Right.VIEW, name)))
                .toList());
        List<Row> rows = new ArrayList<>();
        for (String name : page.rows()) {
            JsonNode latest = registry.get(SUBJECTS, name, VERSIONS, "latest").body();
            rows.add(new Row(
                    name,
                    latest.has("id") ? typeOf(latest) : "",
                    latest.path("version").asInt(),
                    latest.path("id").asInt(),
                    waiting.getOrDefault(name, 0L)));
        }
        return page.with(rows);
    }

    private static String typeOf(JsonNode schema) {
        return schema.path("schemaType").asText("AVRO");
    }

    private Object detail(Call call) throws IOException {
        RestApi registry = registry(call);
        String name = call.name();
        List<JsonNode> proposals =
                proposals(call, Right.VIEW).stream().map(SchemaRoutes::indented).toList();
        RestApi.Answer versions = registry.get(SUBJECTS, name, VERSIONS);
        boolean onlyProposed = !versions.isOk() && !proposals.isEmpty();
        return new Detail(
                name,
                onlyProposed ? Json.MAPPER.createArrayNode() : versions.ok(),
                onlyProposed
                        ? Json.MAPPER.nullNode()
                        : version(call, call.optional("version").isEmpty() ? "latest" : call.optional("version")),
                registry.get(Map.of("defaultToGlobal", "true"), "config", name)
                        .body()
                        .path("compatibilityLevel")
                        .asText(),
                registry.get(SUBJECTS, name, "consumers").ok().path("consumers"),
                proposals);
    }

    /** An alias, or a namesake in another context, leads to a subject for which the role must hold too. */
    private JsonNode version(Call call, String number) throws IOException {
        JsonNode version =
                registry(call).get(SUBJECTS, call.name(), VERSIONS, number).ok();
        call.caller().require(Right.VIEW, version.path("subject").asText());
        return indented(version);
    }

    /** The registry follows an alias to a subject that the role may not cover. */
    private List<JsonNode> proposals(Call call, Right right) throws IOException {
        List<JsonNode> open = Json.items(
                        registry(call).get(SUBJECTS, call.name(), "proposals").ok())
                .toList();
        open.forEach(proposal ->
                call.caller().require(right, proposal.path("subject").asText()));
        return open;
    }

    /** Of a version by its number, or of a proposal by its id. */
    private String textOf(Call call, String which) throws IOException {
        JsonNode found = which.matches("\\d+|latest")
                ? version(call, which)
                : proposals(call, Right.VIEW).stream()
                        .filter(proposal -> proposal.path("proposal").asText().equals(which))
                        .findFirst()
                        .map(SchemaRoutes::indented)
                        .orElseThrow(() -> Problem.missing(
                                "There is no such proposal. It may have been registered or withdrawn."));
        return found.path("schema").asText();
    }

    private static JsonNode indented(JsonNode schema) {
        ObjectNode copy = ((ObjectNode) schema).put("schemaType", typeOf(schema));
        try {
            return copy.put(
                    "schema",
                    Json.MAPPER
                            .writer(Json.indentation())
                            .writeValueAsString(
                                    Json.MAPPER.readTree(schema.path("schema").asText())));
        } catch (JsonProcessingException protobuf) {
            return copy;
        }
    }

    /** The draft refers to what the latest version does. */
    private Object check(Call call) throws IOException {
        JsonNode latest = version(call, "latest");
        ObjectNode draft =
                Json.object().put("schema", call.body().text("schema")).put("schemaType", typeOf(latest));
        draft.set("references", latest.has("references") ? latest.get("references") : Json.MAPPER.createArrayNode());
        return registry(call)
                .call("POST", Map.of("verbose", "true"), draft, "compatibility", SUBJECTS, call.name(), VERSIONS)
                .ok();
    }

    private Object answer(Call call, String verb) throws IOException {
        String proposal = call.body().text("proposal");
        proposals(call, Right.ANSWER_PROPOSALS);
        ObjectNode reason =
                Json.object().put("reason", call.body().optionalText("reason").orElse(""));
        return registry(call)
                .call("POST", Map.of(), reason, SUBJECTS, call.name(), "proposals", proposal, verb)
                .ok();
    }
}
