package io.corvid.registry.rest;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.api.access.Operation;
import io.corvid.registry.model.Json;
import io.corvid.registry.model.Proposal;
import io.corvid.registry.model.Reference;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Acts;
import io.corvid.registry.rules.Code;
import io.corvid.registry.rules.Comparison;
import io.corvid.registry.rules.Draft;
import io.corvid.registry.rules.Refusal;
import io.corvid.registry.rules.Registration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Registers schemas, and tells whether that would work. */
record RegistrationRoutes(Desk desk) {
    private static final Logger LOG = LoggerFactory.getLogger(RegistrationRoutes.class);

    void addTo(Router router) {
        router.add("POST subjects/{subject}/versions", this::register);
        router.add("POST compatibility/subjects/{subject}/versions", desk.reading(this::test));
        router.add("POST compatibility/subjects/{subject}/versions/{version}", desk.reading(this::test));
    }

    private Object register(Call call) {
        Draft draft = call.body().draft(call.flag("normalize"));
        boolean force = call.flag("force");
        Registration.Result result = desk.changeSubject(call, Operation.WRITE, Acts.REGISTER, subject -> {
            if (force) {
                desk.guard().require(call, Operation.ALTER_CONFIGS, subject, Acts.REGISTER);
            }
            desk.guard().requireSightOfReferences(call, subject, draft);
            return desk.rules()
                    .registration()
                    .register(subject, draft, force, call.caller().principal());
        });
        if (result instanceof Registration.Proposed proposed) {
            throw waiting(proposed.proposal(), proposed.waitingFor());
        }
        Registration.Registered registered = (Registration.Registered) result;
        Version version = registered.version();
        // The path and the description hold the user's names, which JSON keeps on one line.
        registered
                .warnings()
                .forEach(warning -> LOG.warn(
                        "Version {} of {} is accepted, although it differs from version {}: {}",
                        version.number(),
                        version.subject(),
                        warning.version(),
                        Json.MAPPER.valueToTree(warning.path() + ": " + warning.description())));
        Version stored = desk.catalog()
                .at(version.place())
                .filter(found -> found.id() == version.id())
                .orElse(version);
        return desk.views().version(call, stored).without("subject");
    }

    private static Refusal waiting(Proposal proposal, List<String> waitingFor) {
        String rejections = proposal.rejections().entrySet().stream()
                .map(rejection -> " " + rejection.getKey() + " has rejected it: " + rejection.getValue())
                .collect(joining());
        return new Refusal(
                Code.CONFLICT,
                "Schema being registered needs the consent of the consumers of subject \"" + proposal.subject()
                        + "\". It is proposal " + proposal.id() + ", and must be approved by "
                        + String.join(", ", waitingFor) + ". Register it again then." + rejections,
                Map.of(
                        "proposal",
                        proposal.id().toString(),
                        "waitingFor",
                        waitingFor,
                        "rejections",
                        proposal.rejections()));
    }

    private Object test(Call call) {
        Subject subject = desk.seenSubject(call);
        Draft draft = call.body().draft(call.flag("normalize"));
        desk.guard().requireSightOfReferences(call, subject, draft);
        Optional<Version> only = Optional.empty();
        if (call.variables().containsKey("version")) {
            only = desk.versionOf(subject, call.version(), Version::isLive);
            if (only.isEmpty() && call.version() != Reference.LATEST) {
                throw Refusal.noVersion(call.version());
            }
        }
        boolean verbose = call.flag("verbose");
        try {
            Comparison comparison = desk.rules().compatibility().test(subject, draft, only.orElse(null));
            ObjectNode json = Json.object().put("is_compatible", comparison.isCompatible());
            if (verbose) {
                json.set("messages", Json.MAPPER.valueToTree(comparison.messages()));
                Json.put(json, "differences", comparison.findings());
                Json.put(json, "compatibilityLevel", comparison.level());
                Json.put(json, "consumers", new TreeSet<>(desk.catalog().consumers(subject)));
            }
            return json;
        } catch (Refusal refusal) {
            if (!verbose || refusal.code() != Code.INVALID_SCHEMA) {
                throw refusal;
            }
            return Json.put(Json.object().put("is_compatible", false), "messages", List.of(refusal.getMessage()));
        }
    }
}
