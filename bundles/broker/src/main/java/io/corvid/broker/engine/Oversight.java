package io.corvid.broker.engine;

import io.corvid.broker.engine.access.Callers;
import io.corvid.broker.engine.access.Gate;
import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.broker.engine.audit.RequestAuditor;
import io.corvid.broker.engine.audit.UsageAuditor;
import io.corvid.broker.engine.audit.Witness;
import io.corvid.broker.engine.cluster.MetadataFeed;
import java.util.function.Function;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.security.token.delegation.TokenInformation;
import org.jspecify.annotations.Nullable;

/** The authorization and the audit that a node's two roles share. */
record Oversight(Gate gate, RequestAuditor auditor, UsageAuditor usage, MetadataFeed metadata) {
    static Oversight of(
            KafkaConfig config,
            Surroundings around,
            OwnConnections own,
            String clusterId,
            Function<byte[], @Nullable TokenInformation> tokens) {
        Callers callers = new Callers(config, around.nodePrincipals(), own);
        Witness witness = new Witness(callers, clusterId);
        MetadataFeed metadata = new MetadataFeed();
        return new Oversight(
                new Gate(around.access(), callers, OverseenConfig.namesStrangersAuthorizer(config)),
                new RequestAuditor(around.audit(), witness, metadata::image, tokens),
                new UsageAuditor(around.audit(), witness, metadata::image),
                metadata);
    }
}
