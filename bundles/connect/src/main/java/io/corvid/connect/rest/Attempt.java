package io.corvid.connect.rest;

import com.fasterxml.jackson.databind.JsonNode;
import io.corvid.api.audit.Act;
import io.corvid.connect.secret.ClearPasswords;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a request is about.
 *
 * @param parameters those of its path and its query
 */
record Attempt(Route route, Map<String, String> parameters, JsonNode body) {
    private static final int LONGEST_TEXT = 1000;
    private static final int MOST_SETTINGS = 500;

    /** Nothing says which of a plugin's settings are secret, so only the values of Connect's own are recorded. */
    private static final Pattern HARMLESS = Pattern.compile(String.join(
            "|",
            "name|connector\\.class|tasks\\.max|topics(\\.regex)?|topic",
            "(key|value|header)\\.converter|transforms|predicates|(transforms|predicates)\\.[^.]+\\.type",
            "errors\\.(tolerance|deadletterqueue\\.topic\\.name)|exactly\\.once\\.support|offsets\\.storage\\.topic"));

    /** The connector's name as Kafka's resource will take it, or the logger's. */
    String subject() {
        return switch (route) {
            case CREATE, VALIDATE -> parameters.getOrDefault("connector", nameInBody());
            default -> parameters.getOrDefault(route.scope == Route.Scope.CLUSTER ? "logger" : "connector", "");
        };
    }

    private String nameInBody() {
        return body.path("name").asText("").trim();
    }

    /** With nothing of the change, which a stranger may have made up. */
    Act bareAct() {
        return route.event.on(cut(subject()));
    }

    Act act() {
        Act act = bareAct();
        return switch (route) {
            case CREATE ->
                act.with("config", settings(parameters.containsKey("connector") ? body : body.path("config")));
            case REPLACE -> act.with("config", settings(body));
            case PATCH -> act.with("patch", settings(body));
            case RESTART ->
                parameters.containsKey("task")
                        ? act.with("task", cut(parameters.get("task")))
                        : act.with("includeTasks", Boolean.parseBoolean(parameters.get("includeTasks")))
                                .with("onlyFailed", Boolean.parseBoolean(parameters.get("onlyFailed")));
            case ALTER_OFFSETS -> act.with("offsets", cut(body.path("offsets").toString()));
            case SET_LOGGER ->
                act.with("level", cut(body.path("level").asText()))
                        .with("scope", cut(parameters.getOrDefault("scope", "worker")));
            default -> act;
        };
    }

    private static Map<String, @Nullable String> settings(JsonNode given) {
        Map<String, @Nullable String> shown = new TreeMap<>();
        given.propertyStream()
                .limit(MOST_SETTINGS)
                .forEach(setting -> shown.put(
                        cut(setting.getKey()),
                        setting.getValue().isNull()
                                ? null
                                : HARMLESS.matcher(setting.getKey()).matches()
                                        ? cut(setting.getValue().asText())
                                        : ClearPasswords.HIDDEN));
        return Collections.unmodifiableMap(shown);
    }

    private static String cut(String text) {
        return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "..." : text;
    }
}
