package io.corvid.registry.rest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.corvid.api.access.Operation;
import io.corvid.registry.model.Json;
import io.corvid.registry.model.Proposal;
import io.corvid.registry.model.Subject;
import io.corvid.registry.rules.Acts;
import io.corvid.registry.rules.Consent;
import io.corvid.registry.rules.Resolution;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A subject's consumers, and the proposals that wait for them. */
record ConsentRoutes(Desk desk) {
    void addTo(Router router) {
        router.add(
                "GET subjects/{subject}/consumers",
                desk.reading(call -> consumers(new TreeSet<>(desk.catalog().consumers(desk.seenSubject(call))))));
        router.add(
                "PUT subjects/{subject}/consumers",
                call -> name(call, call.body().consumers()));
        router.add("DELETE subjects/{subject}/consumers", call -> name(call, List.of()));
        router.add(
                "GET proposals",
                desk.reading(call ->
                        list(call, desk.guard().seen(call, desk.catalog().subjectsWithProposals()))));
        router.add(
                "GET subjects/{subject}/proposals", desk.reading(call -> list(call, List.of(desk.seenSubject(call)))));
        router.add("POST subjects/{subject}/proposals/{proposal}/approve", call -> answer(call, Acts.APPROVE, null));
        router.add(
                "POST subjects/{subject}/proposals/{proposal}/reject",
                call -> answer(
                        call, Acts.REJECT, call.body().json().path("reason").asText("")));
        router.add("DELETE subjects/{subject}/proposals/{proposal}", this::withdraw);
    }

    private Consent consent() {
        return desk.rules().consent();
    }

    private Object name(Call call, List<String> principals) {
        return consumers(desk.changeSubject(
                call,
                Operation.ALTER_CONFIGS,
                Acts.CONSUMERS,
                subject -> consent().name(subject, principals)));
    }

    private static Object consumers(Collection<String> principals) {
        return Json.object().set("consumers", Json.MAPPER.valueToTree(principals));
    }

    private Object list(Call call, List<Subject> subjects) {
        return call
                .pageOfSchemas(
                        subjects.stream().flatMap(subject -> desk.catalog().proposals(subject).stream()),
                        Proposal::content)
                .stream()
                .map(this::view)
                .toList();
    }

    private Object answer(Call call, Acts kind, @Nullable String reason) {
        String principal = call.caller().principal();
        return view(desk.changeSubject(call, Operation.DESCRIBE, kind, subject -> {
            if (!desk.catalog().consumers(subject).contains(principal)) {
                throw desk.guard()
                        .deny(
                                call,
                                kind.on(subject),
                                "a login to the registry's listener as a consumer that the subject '" + subject
                                        + "' names");
            }
            return consent().answer(subject, call.variable("proposal"), principal, reason);
        }));
    }

    /** Its proposer may, and whoever may name the consumers. */
    private Object withdraw(Call call) {
        return view(desk.changeSubject(call, Operation.DESCRIBE, Acts.WITHDRAW, subject -> {
            Resolution<Proposal> withdrawal = consent().withdraw(subject, call.variable("proposal"));
            if (!withdrawal.answer().proposer().equals(call.caller().principal())) {
                desk.guard().require(call, Operation.ALTER_CONFIGS, subject, Acts.WITHDRAW);
            }
            return withdrawal;
        }));
    }

    private ObjectNode view(Proposal proposal) {
        List<String> waitingFor = proposal.waitingFor(desk.catalog().consumers(proposal.subject()));
        String unapproved = proposal.rejections().isEmpty() ? "pending" : "rejected";
        ObjectNode json = Json.object()
                .put("subject", proposal.subject().toString())
                .put("proposal", proposal.id().toString())
                .put("state", waitingFor.isEmpty() ? "approved" : unapproved)
                .put("proposer", proposal.proposer())
                .put("ts", proposal.timestamp());
        Json.put(json, "approvedBy", proposal.approvals());
        Json.put(json, "waitingFor", waitingFor);
        Json.put(json, "rejections", proposal.rejections());
        return proposal.content().writeTo(json);
    }
}
