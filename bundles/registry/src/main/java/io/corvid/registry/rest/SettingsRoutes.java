package io.corvid.registry.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.api.access.Operation;
import io.corvid.registry.model.Change;
import io.corvid.registry.model.Config;
import io.corvid.registry.model.Json;
import io.corvid.registry.model.Mode;
import io.corvid.registry.model.Subject;
import io.corvid.registry.rules.Acts;
import io.corvid.registry.rules.Code;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.rules.Resolution;
import io.corvid.registry.rules.Settings;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Config, modes and contexts. */
record SettingsRoutes(Desk desk) {
    void addTo(Router router) {
        for (String scope : List.of("", "/{subject}")) {
            router.add("GET config" + scope, desk.reading(this::config));
            router.add("PUT config" + scope, this::configure);
            router.add(
                    "DELETE config" + scope,
                    call -> desk.changeSettings(
                            call, call.subject(), Acts.CONFIG, () -> settings().removeConfig(call.subject())));
            router.add("GET mode" + scope, desk.reading(this::mode));
            router.add("PUT mode" + scope, this::setMode);
            router.add(
                    "DELETE mode" + scope,
                    call -> Map.of(
                            "mode",
                            desk.changeSettings(
                                    call,
                                    call.subject(),
                                    Acts.MODE,
                                    () -> settings().removeMode(call.subject(), call.flag("recursive")))));
        }
        router.add("GET contexts", desk.reading(call -> {
            String prefix = Router.contextNamed(call.parameter("contextPrefix").orElse(""));
            return call.page(desk.catalog().contexts().stream().filter(context -> context.startsWith(prefix)));
        }));
        router.add("DELETE contexts/{context}", call -> {
            String context = Router.contextNamed(call.variable("context"));
            desk.changeSettings(
                    call,
                    Subject.scope(context),
                    Acts.DELETE,
                    () -> desk.rules().deletion().context(context));
            return Reply.NO_CONTENT;
        });
    }

    private Settings settings() {
        return desk.rules().settings();
    }

    private Object config(Call call) {
        Subject scope = call.subject();
        desk.guard().requireSight(call, scope);
        return inherits(call)
                ? desk.catalog().config(scope)
                : desk.catalog()
                        .ownConfig(scope)
                        .orElseThrow(() -> new Refusal(
                                Code.NO_CONFIG,
                                "Subject '" + scope + "' does not have subject-level compatibility configured"));
    }

    private Object mode(Call call) {
        Subject scope = call.subject();
        desk.guard().requireSight(call, scope);
        return Map.of(
                "mode",
                inherits(call)
                        ? desk.catalog().mode(scope)
                        : desk.catalog()
                                .ownMode(scope)
                                .orElseThrow(() -> new Refusal(
                                        Code.NO_MODE,
                                        "Subject '" + scope + "' does not have subject-level mode configured")));
    }

    private static boolean inherits(Call call) {
        return call.flag("defaultToGlobal")
                || call.variables().isEmpty()
                || call.subject().equals(Subject.TOP_LEVEL);
    }

    /** Requests and this answer spell the level's field differently from all else. */
    private Object configure(Call call) {
        UnaryOperator<Config> edit = call.body().configEdit();
        ObjectNode config = Json.MAPPER.valueToTree(desk.changeSettings(
                call, call.subject(), Acts.CONFIG, () -> settings().configure(call.subject(), edit)));
        return Json.put(Json.object(), "compatibility", config.remove("compatibilityLevel"))
                .setAll(config);
    }

    private Object setMode(Call call) {
        Mode mode = call.body().mode();
        return Map.of("mode", desk.changeSettings(call, call.subject(), Acts.MODE, () -> {
            if (mode == Mode.IMPORT) {
                // An import chooses ids, which all subjects of a context share.
                desk.guard()
                        .require(
                                call,
                                Operation.ALTER_CONFIGS,
                                Subject.scope(call.subject().context()),
                                Acts.MODE);
            }
            Resolution<Mode> resolution = settings().setMode(call.subject(), mode, call.flag("force"));
            resolution.changes().stream()
                    .flatMap(change -> change instanceof Change.OfVersion purged
                            ? Stream.of(purged.place().subject())
                            : Stream.empty())
                    .distinct()
                    .forEach(subject -> desk.guard().require(call, Operation.DELETE, subject, Acts.DELETE));
            return resolution;
        }));
    }
}
