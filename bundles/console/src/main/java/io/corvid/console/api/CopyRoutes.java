package io.corvid.console.api;

import static java.util.stream.Collectors.partitioningBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.console.access.Caller;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Commands;
import io.corvid.console.web.Json;
import io.corvid.console.web.Problem;
import io.corvid.credentials.event.EventType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The mirror and the archives that this node runs. Their status names any topic, so the role must be for all. */
record CopyRoutes(Commands commands) {
    void addTo(Router router) {
        router.cluster("GET mirrors", Right.VIEW, this::mirrors);
        router.cluster("GET archives", Right.VIEW, this::archives);
        addControl(router, "pause", EventType.MIRROR_PAUSE, EventType.ARCHIVE_PAUSE);
        addControl(router, "resume", EventType.MIRROR_RESUME, EventType.ARCHIVE_RESUME);
        addControl(router, "restart", EventType.MIRROR_RESTART, EventType.ARCHIVE_RESTART);
    }

    private void addControl(Router router, String verb, EventType ofMirror, EventType ofArchive) {
        router.cluster(
                "POST mirror/" + verb,
                Right.CONTROL,
                call -> steer(call, ofMirror, "mirror", verb, flowOf(call.name())));
        router.cluster(
                "POST archive/" + verb,
                Right.CONTROL,
                call -> steer(call, ofArchive, "archive", verb, List.of("name=" + call.name())));
    }

    private Object mirrors(Call call) throws IOException {
        JsonNode status = status(call, "mirror");
        for (JsonNode flow : status.path("flows")) {
            ((ObjectNode) flow).remove("groups");
            // These are ACLs and policies.
            if (!call.caller().hasEverywhere(Right.INSPECT)) {
                flow.<ArrayNode>withArray("/findings/differences").removeAll();
            }
            narrow(flow, "targetTopic", call.caller(), "/faults", "/findings/losses", "/findings/differences");
        }
        return status;
    }

    private Object archives(Call call) throws IOException {
        JsonNode status = status(call, "archive");
        status.path("archives")
                .forEach(archive -> narrow(archive, "topic", call.caller(), "/problems", "/restore/warnings"));
        return status;
    }

    /** Takes out the topics that the caller may not see, and the sentences that name one. */
    private void narrow(JsonNode copy, String nameHere, Caller caller, String... sentences) {
        List<JsonNode> topics = Json.items(copy.path("topics")).toList();
        Set<String> seen = caller.visible(
                ResourceType.TOPIC,
                topics.stream().map(topic -> topic.path(nameHere).asText()).toList());
        Map<Boolean, List<JsonNode>> bySight = topics.stream()
                .collect(partitioningBy(
                        topic -> seen.contains(topic.path(nameHere).asText())));
        copy.<ArrayNode>withArray("/topics").removeAll().addAll(bySight.get(true));
        List<String> hidden = bySight.getOrDefault(false, List.of()).stream()
                .map(topic -> topic.path("topic").asText())
                .toList();
        for (String place : sentences) {
            if (copy.at(place) instanceof ArrayNode lines) {
                for (int i = 0; i < lines.size(); i++) {
                    String line = commands.secrets().redact(lines.get(i).asText());
                    lines.set(
                            i,
                            hidden.stream().anyMatch(line::contains)
                                    ? "This concerns a topic that you may not see."
                                    : line);
                }
            }
        }
    }

    private JsonNode status(Call call, String command) throws IOException {
        call.caller().requireOnCluster(Operation.DESCRIBE);
        return commands.report(call.caller(), command, "status");
    }

    private static List<String> flowOf(String name) {
        String[] ends = name.split("->", 2);
        if (ends.length < 2) {
            throw Problem.malformed("A flow's name is like primary->standby.");
        }
        return List.of("from=" + ends[0], "to=" + ends[1]);
    }

    private Object steer(Call call, EventType type, String command, String verb, List<String> options)
            throws IOException {
        call.caller().requireOnCluster(type.on(call.name()), Operation.ALTER);
        return commands.perform(
                call.caller(),
                command,
                Stream.concat(Stream.of(verb), options.stream()).toList());
    }
}
