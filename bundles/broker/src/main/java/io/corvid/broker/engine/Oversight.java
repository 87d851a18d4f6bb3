package io.corvid.broker.engine;

import io.corvid.broker.engine.access.Callers;
import io.corvid.broker.engine.access.Gate;
import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.broker.engine.audit.RequestAuditor;
import io.corvid.broker.engine.audit.UsageAuditor;
import io.corvid.broker.engine.audit.Witness;
import io.corvid.broker.engine.cluster.InternalSettings;
import io.corvid.broker.engine.cluster.MetadataFeed;
import io.corvid.broker.engine.metrics.RequestMetrics;
import io.corvid.broker.engine.policy.RefusalLog;
import io.corvid.broker.engine.policy.Screening;
import io.corvid.broker.engine.secret.PasswordHashes;
import io.corvid.credentials.guards.Guards;
import java.util.List;
import java.util.function.Function;
import kafka.server.KafkaConfig;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.DescribeAclsResponse;
import org.apache.kafka.common.requests.DescribeConfigsResponse;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.security.token.delegation.TokenInformation;
import org.jspecify.annotations.Nullable;

/** The authorization, the audit, the record policies, the credentials and the tiers that a node's two roles share. */
record Oversight(
        Gate gate,
        Callers callers,
        RequestAuditor auditor,
        UsageAuditor usage,
        MetadataFeed metadata,
        Screening screening,
        RequestMetrics metrics,
        Credentials credentials,
        Tiering tiering) {
    static Oversight of(
            KafkaConfig config,
            Surroundings around,
            Credentials credentials,
            OwnConnections own,
            String clusterId,
            Metrics metrics,
            Function<byte[], @Nullable TokenInformation> tokens) {
        Callers callers = new Callers(config, around.nodePrincipals(), own);
        Witness witness = new Witness(callers, clusterId);
        MetadataFeed metadata = new MetadataFeed();
        Screening screening =
                new Screening(metadata, around.policies(), new RefusalLog(around.audit(), witness, metrics));
        return new Oversight(
                new Gate(around.access(), callers, OverseenConfig.namesStrangersAuthorizer(config)),
                callers,
                new RequestAuditor(around.audit(), witness, metadata::image, tokens),
                new UsageAuditor(around.audit(), witness, metadata::image),
                metadata,
                screening,
                new RequestMetrics(screening),
                credentials,
                around.tiering());
    }

    /** Takes out of a response what Kafka does not know to be secret, and adds what it cannot show. */
    void amend(RequestContext request, AbstractRequest body, AbstractResponse response) {
        if (response instanceof DescribeConfigsResponse settings) {
            credentials.inFile().conceal(settings);
            GuardsView.fillIn(
                    settings,
                    () -> Guards.of(InternalSettings.in(metadata.image()), screening.installed(), gate.authorizers()));
        } else if (response instanceof DescribeAclsResponse acls
                && !acls.error().isFailure()
                && !gate.keepsAcls()) {
            // An exception from the authorizer would say the same, and be logged as a defect each time.
            acls.data()
                    .setResources(List.of())
                    .setErrorCode(Errors.SECURITY_DISABLED.code())
                    .setErrorMessage(Gate.NO_ACLS);
        } else if (response instanceof FetchResponse records
                && body instanceof FetchRequest fetch
                && fetch.isFromFollower()
                && !callers.mayBeNode(request)) {
            PasswordHashes.withhold(records, metadata.image());
        }
    }
}
