package io.corvid.console.api;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.audit.Act;
import io.corvid.console.access.Right;
import io.corvid.console.cluster.Commands;
import io.corvid.console.web.Problem;
import io.corvid.credentials.event.EventType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The topics' record policies, and the text of the access policy, which only the command line changes. */
record PolicyRoutes(Commands commands) {
    private static final String POLICY = "policy";

    /** Either is null on a node that does not have it. */
    private record Policies(
            @Nullable JsonNode records, @Nullable String access) {}

    void addTo(Router router) {
        router.cluster("GET policies", Right.INSPECT, this::list);
        router.named("POST topic/policy", Right.ADMINISTER, this::set);
        router.named("DELETE topic/policy", Right.ADMINISTER, this::unset);
    }

    private Object list(Call call) throws IOException {
        call.caller().requireOnCluster(Operation.DESCRIBE_CONFIGS);
        List<String> lines = new ArrayList<>();
        boolean restricted = commands.neighbours().hasCommand("access show");
        if (restricted) {
            commands.run(call.caller(), "access show", List.of(), lines::add);
        }
        return new Policies(
                commands.neighbours().hasCommand(POLICY) ? commands.report(call.caller(), POLICY, "list") : null,
                restricted ? String.join("\n", lines) : null);
    }

    /** A policy binds the topic's own team, so their right to configure it is not enough. */
    private static void require(Call call, EventType type) {
        Act act = type.on(call.name());
        call.caller().requireOnCluster(act, Operation.ALTER_CONFIGS);
        call.caller().require(act, Operation.ALTER_CONFIGS, ResourceType.TOPIC, call.name());
    }

    /** The name is the one that was checked only if the command has nothing to strip from it. */
    private static String topicOf(Call call) {
        if (!call.name().equals(call.name().strip())) {
            throw Problem.malformed("A topic's name has no spaces.");
        }
        return call.name();
    }

    private Object set(Call call) throws IOException {
        require(call, EventType.POLICY_SET);
        List<String> words = new ArrayList<>(List.of("set", topicOf(call)));
        words.addAll(List.of(call.body()
                .text("policies")
                .strip()
                .replaceAll("\\s*,\\s*", ",")
                .split("\\s+", -1)));
        return commands.perform(call.caller(), POLICY, words);
    }

    private Object unset(Call call) throws IOException {
        require(call, EventType.POLICY_UNSET);
        call.requireConfirmation(call.name());
        return commands.perform(call.caller(), POLICY, List.of("unset", topicOf(call)));
    }
}
