package io.corvid.registry.model;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A schema that waits for its subject's consumers.
 *
 * @param id random, so that nothing else can be passed off under the id that a consumer has reviewed
 * @param digest of the content and of all that it refers to
 * @param rejections the reasons, by principal
 */
public record Proposal(
        Subject subject,
        UUID id,
        Content content,
        String digest,
        String proposer,
        long timestamp,
        Set<String> approvals,
        Map<String, String> rejections) {
    public Proposal {
        approvals = Collections.unmodifiableSet(new TreeSet<>(approvals));
        rejections = Collections.unmodifiableMap(new TreeMap<>(rejections));
    }

    /** Replaces whatever the consumer said before. A null reason approves. */
    public Proposal answeredBy(String consumer, @Nullable String reason) {
        Set<String> approving = new HashSet<>(approvals);
        Map<String, String> rejecting = new HashMap<>(rejections);
        if (reason == null) {
            approving.add(consumer);
            rejecting.remove(consumer);
        } else {
            approving.remove(consumer);
            rejecting.put(consumer, reason);
        }
        return new Proposal(subject, id, content, digest, proposer, timestamp, approving, rejecting);
    }

    /** Without the answers of those who are no longer consumers. */
    public Proposal among(Set<String> consumers) {
        Set<String> approving = new HashSet<>(approvals);
        Map<String, String> rejecting = new HashMap<>(rejections);
        approving.retainAll(consumers);
        rejecting.keySet().retainAll(consumers);
        return new Proposal(subject, id, content, digest, proposer, timestamp, approving, rejecting);
    }

    public List<String> waitingFor(Set<String> consumers) {
        return consumers.stream()
                .filter(consumer -> !approvals.contains(consumer))
                .sorted()
                .toList();
    }
}
