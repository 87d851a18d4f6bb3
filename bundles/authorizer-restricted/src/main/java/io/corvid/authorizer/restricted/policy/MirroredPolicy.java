package io.corvid.authorizer.restricted.policy;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Decision;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Subjects;
import io.corvid.credentials.guards.MirroredAccess;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides on what is mirrored from another cluster as that cluster's policy does, and on nothing else. Immutable. */
public final class MirroredPolicy {
    private final String source;
    private final MirroredAccess scope;
    private final @Nullable Evaluator evaluator;

    /** A policy that this release cannot read denies all that it is about, since any rule may be a deny. */
    public MirroredPolicy(String source, MirroredAccess scope) {
        this.source = source;
        this.scope = scope;
        evaluator = evaluatorOf(scope.policy());
    }

    private static @Nullable Evaluator evaluatorOf(String text) {
        try {
            return new Evaluator(Policy.parse(text));
        } catch (PolicyException e) {
            return null;
        }
    }

    public boolean isReadable() {
        return evaluator != null;
    }

    public Decision decide(AccessRequest request, Instant now) {
        AccessRequest there = atSource(request).orElse(null);
        if (there == null) {
            return Decision.ABSTAIN;
        }
        Decision decision = evaluator == null ? Decision.deny("it cannot be read") : evaluator.decide(there, now);
        boolean counts = switch (decision.verdict()) {
            case ABSTAIN -> false;
            case DENY -> request.resource().isPresent();
            case ALLOW -> scope.writable() || !request.operation().equals(Operation.WRITE);
        };
        return counts
                ? Decision.of(decision.verdict(), () -> "the policy of " + source + ": " + decision.rule())
                : Decision.ABSTAIN;
    }

    /** "Any topic?" is asked as it is: an idempotent producer cannot start without that. */
    private Optional<AccessRequest> atSource(AccessRequest request) {
        ResourceType type = request.resourceType();
        if (request.resource().isEmpty()) {
            return Optional.of(request).filter(any -> type.equals(ResourceType.TOPIC));
        }
        return request.resource()
                .flatMap(name -> nameAtSource(type, name))
                .map(name -> AccessRequest.of(request.principal(), request.address(), request.operation(), type, name));
    }

    private Optional<String> nameAtSource(ResourceType type, String name) {
        if (type.equals(ResourceType.SUBJECT)) {
            String topic = Subjects.topicOf(name);
            return nameAtSource(ResourceType.TOPIC, topic).map(there -> there + name.substring(topic.length()));
        }
        if (type.equals(ResourceType.TOPIC)) {
            return Optional.ofNullable(scope.topics().get(name));
        }
        return Optional.of(name)
                .filter(group ->
                        type.equals(ResourceType.GROUP) && scope.groups().contains(group));
    }
}
