package io.corvid.authorizer.restricted;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Decision;
import io.corvid.api.access.Decision.Verdict;
import io.corvid.authorizer.restricted.policy.Evaluator;
import io.corvid.authorizer.restricted.policy.MirroredPolicy;
import java.time.Instant;
import java.util.List;

/** The cluster's own policy, and those that came with mirrored topics. Any deny wins. */
record Policies(Evaluator own, List<MirroredPolicy> mirrored) {
    Decision decide(AccessRequest request, Instant now) {
        Decision decision = own.decide(request, now);
        for (int i = 0; i < mirrored.size() && decision.verdict() != Verdict.DENY; i++) {
            Decision other = mirrored.get(i).decide(request, now);
            if (other.verdict() == Verdict.DENY || decision.verdict() == Verdict.ABSTAIN) {
                decision = other;
            }
        }
        return decision;
    }
}
