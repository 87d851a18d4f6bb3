package io.corvid.registry.rest;

import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Subjects;
import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.registry.model.Mirrors;
import io.corvid.registry.model.Subject;
import io.corvid.registry.model.Version;
import io.corvid.registry.rules.Acts;
import io.corvid.registry.rules.Code;
import io.corvid.registry.rules.Draft;
import io.corvid.registry.rules.Refusal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks whether a caller may, and audits it if not. A scope's settings need the right on the cluster. */
final class Guard {
    /** How many subjects the authorizers are asked about at a time. */
    private static final int BATCH = 1000;

    private final AuditLog audit;
    private final Mirrors mirrors;

    Guard(AuditLog audit, Mirrors mirrors) {
        this.audit = audit;
        this.mirrors = mirrors;
    }

    /** A mirrored subject is guarded as it would be had its ids not collided. */
    private String resourceOf(Subject subject) {
        return mirrors.owns(subject.context()) ? subject.name() : subject.toString();
    }

    void requireSight(Call call, Subject subject) {
        if (!subject.isScope()) {
            require(call, Operation.DESCRIBE, subject, Acts.READ);
        }
    }

    void require(Call call, Operation operation, Subject subject, Acts kind) {
        ResourceType type = subject.isScope() ? ResourceType.CLUSTER : ResourceType.SUBJECT;
        String resource = subject.isScope() ? ResourceType.CLUSTER_NAME : resourceOf(subject);
        if (!call.caller().may(operation, type, List.of(resource)).get(0)) {
            String what = subject.isScope()
                    ? "the cluster"
                    : "the subject '" + subject + "', which follows the ACLs of the topic '"
                            + Subjects.topicOf(resource) + "'";
            throw deny(call, kind.on(subject), operation + " on " + what);
        }
    }

    /** A schema can be resolved and compared, so referring to one is reading it. */
    void requireSightOfReferences(Call call, Subject subject, Draft draft) {
        List<Subject> targets = draft.content().references().stream()
                .map(reference -> reference.target(subject.context()).subject())
                .distinct()
                .toList();
        Set<Subject> seen = Set.copyOf(seen(call, targets));
        targets.stream().filter(target -> !seen.contains(target)).forEach(target -> requireSight(call, target));
    }

    /** The first of an id's holders that the caller may see. */
    Version anySeen(Call call, Stream<Version> holders, Object id) {
        Iterator<Version> rest = holders.iterator();
        Version first = null;
        while (rest.hasNext()) {
            Version holder = rest.next();
            if (!seen(call, List.of(holder.subject())).isEmpty()) {
                return holder;
            }
            first = first == null ? holder : first;
        }
        throw first == null
                ? Refusal.noSchema(id)
                : deny(call, Acts.READ.on(first.subject()), "DESCRIBE on a subject that has the schema " + id);
    }

    List<Version> seenOf(Call call, Stream<Version> versions) {
        List<Version> all = versions.toList();
        Set<Subject> seen = Set.copyOf(
                seen(call, all.stream().map(Version::subject).distinct().toList()));
        return all.stream().filter(version -> seen.contains(version.subject())).toList();
    }

    List<Subject> seen(Call call, List<Subject> subjects) {
        List<Subject> seen = new ArrayList<>();
        for (int start = 0; start < subjects.size(); start += BATCH) {
            List<Subject> batch = subjects.subList(start, Math.min(start + BATCH, subjects.size()));
            List<Boolean> allowed = call.caller()
                    .may(
                            Operation.DESCRIBE,
                            ResourceType.SUBJECT,
                            batch.stream().map(this::resourceOf).toList());
            IntStream.range(0, batch.size())
                    .filter(allowed::get)
                    .mapToObj(batch::get)
                    .forEach(seen::add);
        }
        return seen;
    }

    Refusal deny(Call call, Act act, String right) {
        audit.summarise(call.caller().sign(act).ended(Outcome.DENIED, Code.FORBIDDEN.name()));
        return new Refusal(Code.FORBIDDEN, call.caller().principal() + " is denied: this needs " + right + ".");
    }
}
