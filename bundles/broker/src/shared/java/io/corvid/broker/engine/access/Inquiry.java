package io.corvid.broker.engine.access;

import io.corvid.api.access.Operation;
import io.corvid.api.access.Permissions;
import io.corvid.api.access.Ruling;
import io.corvid.api.access.UndecidedException;
import io.corvid.credentials.node.OwnRules;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.network.ClientInformation;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.utils.SecurityUtils;

/** Asks as a request would, for someone who has sent none. */
record Inquiry(Gate gate, Judge judge) implements Permissions {
    @Override
    public List<Ruling> decide(
            String principal,
            InetAddress address,
            Operation asked,
            io.corvid.api.access.ResourceType type,
            List<String> resources)
            throws UndecidedException {
        if (isCorvids(asked)) {
            return Collections.nCopies(resources.size(), veto(principal, address, asked));
        }
        AclOperation operation = AclOperation.fromString(asked.name());
        ResourceType kafkas = ResourceType.fromString(type.name());
        try (Gate.Pass pass = gate.enter(request(principal, address, operation, kafkas))) {
            return type.followsTopics()
                    ? judge.decideAsTopics(pass, operation, type, resources)
                    : judge.decide(
                            pass,
                            resources.stream()
                                    .map(name -> Judge.quietly(operation, kafkas, name))
                                    .toList());
        }
    }

    /** Whether the principal may do it to at least one resource of one of Kafka's types. */
    Ruling decideAny(String principal, InetAddress address, Operation asked, io.corvid.api.access.ResourceType type)
            throws UndecidedException {
        if (isCorvids(asked)) {
            return veto(principal, address, asked);
        }
        AclOperation operation = AclOperation.fromString(asked.name());
        ResourceType kafkas = ResourceType.fromString(type.name());
        try (Gate.Pass pass = gate.enter(request(principal, address, operation, kafkas))) {
            return judge.decideAny(pass, operation, kafkas);
        }
    }

    private static boolean isCorvids(Operation asked) {
        return AclOperation.fromString(asked.name()) == AclOperation.UNKNOWN;
    }

    private Ruling veto(String principal, InetAddress address, Operation asked) throws UndecidedException {
        RequestContext request = request(principal, address, AclOperation.UNKNOWN, ResourceType.CLUSTER);
        try (Gate.Pass pass = gate.enter(request)) {
            return gate.veto(request, asked).orElse(OwnRules.NO_VETO);
        }
    }

    /** Creating and deleting topics have a rule of their own. */
    private static RequestContext request(
            String principal, InetAddress address, AclOperation operation, ResourceType type) {
        Map<AclOperation, ApiKeys> onTopics =
                Map.of(AclOperation.CREATE, ApiKeys.CREATE_TOPICS, AclOperation.DELETE, ApiKeys.DELETE_TOPICS);
        ApiKeys api = type == ResourceType.TOPIC
                ? onTopics.getOrDefault(operation, ApiKeys.API_VERSIONS)
                : ApiKeys.API_VERSIONS;
        return new RequestContext(
                new RequestHeader(api, api.latestVersion(), "corvid-inquiry", 0),
                "inquiry",
                address,
                SecurityUtils.parseKafkaPrincipal(principal),
                ListenerName.forSecurityProtocol(SecurityProtocol.PLAINTEXT),
                SecurityProtocol.PLAINTEXT,
                ClientInformation.EMPTY,
                false);
    }
}
