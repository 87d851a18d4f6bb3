package io.corvid.registry.rules;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.api.audit.Act;
import io.corvid.registry.model.Catalog;
import io.corvid.registry.model.Change;
import io.corvid.registry.model.Config;
import io.corvid.registry.model.Json;
import io.corvid.registry.model.Mode;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides changes of config and mode. */
public final class Settings {
    private final Catalog catalog;
    private final Deletion deletion;

    public Settings(Catalog catalog, Deletion deletion) {
        this.catalog = catalog;
        this.deletion = deletion;
    }

    static void requireWritable(Subject subject, Mode mode) {
        if (mode.isReadOnly()) {
            throw new Refusal(
                    Code.NOT_PERMITTED,
                    "Subject " + (subject.isScope() ? subject.qualified() : subject)
                            + " is in read-only mode. Set the mode READWRITE first.");
        }
    }

    public Resolution<Config> configure(Subject scope, UnaryOperator<Config> edit) {
        Names.requireScopeOrSubject(scope);
        requireWritable(scope, catalog.mode(scope));
        Config config = edit.apply(catalog.ownConfig(scope).orElse(Config.EMPTY));
        if (config.alias() != null && !config.alias().isEmpty()) {
            Names.requireSubject(Subject.parse(config.alias(), scope.context()));
            if (!catalog.consumers(scope).isEmpty()) {
                throw new Refusal(
                        Code.NOT_PERMITTED,
                        "Subject " + scope + " names consumers, whom an alias would pass by. Remove them first.");
            }
        }
        return configured(config, scope, config.equals(Config.EMPTY) ? null : config);
    }

    /** The top level always has a config, if only the default. */
    public Resolution<Config> removeConfig(Subject scope) {
        requireWritable(scope, catalog.mode(scope));
        Config removed = scope.equals(Subject.TOP_LEVEL)
                ? catalog.config(scope)
                : catalog.ownConfig(scope).orElseThrow(() -> Refusal.noSubject(scope));
        return configured(removed, scope, null);
    }

    private Resolution<Config> configured(Config answer, Subject scope, @Nullable Config config) {
        Act act = Acts.CONFIG
                .on(scope)
                .with("config", plain(config))
                .with("before", plain(catalog.ownConfig(scope).orElse(null)));
        return new Resolution<>(answer, List.of(new Change.OfConfig(scope, config)), List.of(act));
    }

    /** Metadata may hold secrets, so an event only says that there is some. */
    private static @Nullable Map<String, String> plain(@Nullable Config config) {
        if (config == null) {
            return null;
        }
        Map<String, String> fields = new TreeMap<>();
        Json.MAPPER
                .<ObjectNode>valueToTree(config)
                .properties()
                .forEach(field -> fields.put(
                        field.getKey(),
                        field.getValue().asText().isEmpty()
                                ? "[set]"
                                : field.getValue().asText()));
        return Collections.unmodifiableMap(fields);
    }

    /** Unless forced, entering IMPORT needs a scope with no live version, and deletes the others for good. */
    public Resolution<Mode> setMode(Subject scope, Mode mode, boolean force) {
        Names.requireScopeOrSubject(scope);
        if (mode == Mode.FORWARD && !scope.equals(Subject.GLOBAL)) {
            throw new Refusal(Code.INVALID_MODE, "Invalid mode. FORWARD can be set only on " + Subject.GLOBAL + ".");
        }
        List<Change> changes = new ArrayList<>();
        List<Act> acts = new ArrayList<>();
        if (mode == Mode.IMPORT && !force && catalog.mode(scope) != Mode.IMPORT) {
            if (catalog.within(scope).anyMatch(Version::isLive)) {
                throw new Refusal(
                        Code.NOT_PERMITTED,
                        "Cannot import since found existing subjects. Delete them, or set force=true.");
            }
            Resolution<Mode> cleared =
                    deletion.delete(mode, catalog.within(scope).toList(), true);
            cleared.changes().stream()
                    .filter(change -> change instanceof Change.OfVersion || change instanceof Change.OfLastId)
                    .forEach(changes::add);
            acts.addAll(cleared.acts());
        }
        changes.add(new Change.OfMode(scope, mode));
        acts.add(moded(scope, mode));
        return new Resolution<>(mode, changes, acts);
    }

    /** If recursive, the modes of a context's subjects go too. */
    public Resolution<Mode> removeMode(Subject scope, boolean recursive) {
        Mode removed = scope.equals(Subject.TOP_LEVEL)
                ? catalog.mode(scope)
                : catalog.ownMode(scope).orElseThrow(() -> Refusal.noSubject(scope));
        Stream<Subject> inner = catalog.scopesWithMode().stream()
                .filter(other -> recursive && scope.isScope() && other.context().equals(scope.context()));
        List<Subject> scopes = Stream.concat(Stream.of(scope), inner).distinct().toList();
        return new Resolution<>(
                removed,
                scopes.stream()
                        .<Change>map(each -> new Change.OfMode(each, null))
                        .toList(),
                scopes.stream().map(each -> moded(each, null)).toList());
    }

    private Act moded(Subject scope, @Nullable Mode mode) {
        return Acts.MODE
                .on(scope)
                .with("mode", mode == null ? null : mode.name())
                .with("before", catalog.ownMode(scope).map(Mode::name).orElse(null));
    }
}
