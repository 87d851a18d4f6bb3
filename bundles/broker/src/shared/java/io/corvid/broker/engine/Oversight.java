package io.corvid.broker.engine;

import io.corvid.broker.engine.access.Callers;
import io.corvid.broker.engine.access.Gate;
import io.corvid.broker.engine.access.OwnConnections;
import io.corvid.broker.engine.audit.Present;
import io.corvid.broker.engine.audit.RequestAuditor;
import io.corvid.broker.engine.audit.UsageAuditor;
import io.corvid.broker.engine.audit.Witness;
import io.corvid.broker.engine.cluster.MetadataFeed;
import io.corvid.broker.engine.secret.PasswordHashes;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import kafka.server.KafkaConfig;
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

/** The authorization, the audit and the credentials that a node's roles share. */
record Oversight(
        Gate gate,
        Callers callers,
        Witness witness,
        RequestAuditor auditor,
        UsageAuditor usage,
        MetadataFeed metadata,
        Credentials credentials) {
    static Oversight of(
            KafkaConfig config, Surroundings around, Credentials credentials, OwnConnections own, Scenery scenery) {
        Callers callers = new Callers(config, around.nodePrincipals(), own);
        Witness witness = new Witness(callers, scenery.clusterId());
        return new Oversight(
                new Gate(around.access(), callers, WatchedConfig.namesStrangersAuthorizer(config)),
                callers,
                witness,
                new RequestAuditor(around.audit(), witness, scenery.present(), scenery.tokens()),
                new UsageAuditor(around.audit(), witness, scenery.present()),
                scenery.metadata(),
                credentials);
    }

    /** Where the cluster's state is read. */
    record Scenery(
            Supplier<String> clusterId,
            MetadataFeed metadata,
            Present present,
            Function<byte[], @Nullable TokenInformation> tokens) {}

    /** Takes out of a response what Kafka does not know to be secret. */
    void amend(RequestContext request, AbstractRequest body, AbstractResponse response) {
        if (response instanceof DescribeConfigsResponse settings) {
            credentials.inFile().conceal(settings);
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
            PasswordHashes.withhold(records, auditor.present()::topicId);
        }
    }
}
