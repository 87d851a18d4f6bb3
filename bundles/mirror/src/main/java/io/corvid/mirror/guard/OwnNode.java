package io.corvid.mirror.guard;

import io.corvid.api.cluster.ClusterAccess;
import io.corvid.api.cluster.Documents;
import io.corvid.api.policy.RecordPolicies;

/** The services of the engine that runs beside the mirror. */
public record OwnNode(ClusterAccess access, Documents documents, RecordPolicies policies) {}
