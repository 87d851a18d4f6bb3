package io.corvid.broker.engine.access;

import static io.corvid.credentials.node.OwnRules.ACL_AUTHORIZER;
import static io.corvid.credentials.node.OwnRules.INTERNAL;
import static io.corvid.credentials.node.OwnRules.OPEN;
import static io.corvid.credentials.node.OwnRules.SUPER_USER;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Chain;
import io.corvid.api.access.Decision;
import io.corvid.api.access.Ruling;
import io.corvid.api.access.UndecidedException;
import io.corvid.broker.engine.access.Gate.Pass;
import io.corvid.broker.engine.cluster.AdoptedTopics;
import io.corvid.credentials.node.OwnRules;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import org.apache.kafka.server.authorizer.Authorizer;
import org.jspecify.annotations.Nullable;

/** Answers Kafka's questions from the chain, from an authorizer in {@code libs/}, and from Corvid's own few rules. */
final class Judge {
    private static final Ruling ASK_BY_TOPIC = new Ruling("corvid", Decision.deny("each topic is decided by itself"));

    private final @Nullable Authorizer kafkaAuthorizer;

    private final AdoptedTopics adopted;
    private final boolean clusterMayDelete;

    /** In ZooKeeper mode, no right on the cluster lets anyone delete a topic. */
    Judge(@Nullable Authorizer kafkaAuthorizer, AdoptedTopics adopted, boolean clusterMayDelete) {
        this.clusterMayDelete = clusterMayDelete;
        this.adopted = adopted;
        this.kafkaAuthorizer = kafkaAuthorizer;
    }

    List<Ruling> decide(Pass pass, List<Action> actions) throws UndecidedException {
        if (pass.isOpen() || actions.isEmpty()) {
            return Collections.nCopies(actions.size(), OPEN);
        }
        AclOperation sweeping = sweepingOperation(pass.request().requestType(), actions);
        List<Ruling> rulings =
                new ArrayList<>(sweeping == null ? ask(pass, actions) : askUnder(sweeping, pass, actions));
        for (int i = 0; i < actions.size() && !pass.mayTouchInternals(); i++) {
            if (isForNodesOnly(actions.get(i))) {
                rulings.set(i, INTERNAL);
            }
        }
        return rulings;
    }

    /** An authorizer in {@code libs/} knows no subjects or connectors, and is asked about their topics. */
    List<Ruling> decideAsTopics(
            Pass pass, AclOperation operation, io.corvid.api.access.ResourceType type, List<String> names)
            throws UndecidedException {
        if (pass.isOpen()) {
            return Collections.nCopies(names.size(), OPEN);
        }
        List<AccessRequest> requests = names.stream()
                .map(name -> AccessRequest.of(
                        pass.principal(), pass.request().clientAddress(), Vocabulary.of(operation), type, name))
                .toList();
        return ask(
                pass,
                requests,
                names.stream()
                        .map(name -> quietly(operation, ResourceType.TOPIC, type.topicOf(name)))
                        .toList());
    }

    /** A question whose answer is not to be logged. */
    static Action quietly(AclOperation operation, ResourceType type, String name) {
        return new Action(operation, new ResourcePattern(type, name, PatternType.LITERAL), 1, false, false);
    }

    private boolean isForNodesOnly(Action action) {
        ResourcePattern resource = action.resourcePattern();
        return OwnRules.isForNodesOnly(
                Vocabulary.of(action.operation()),
                Vocabulary.of(resource.resourceType()),
                resource.name(),
                adopted::isReserved);
    }

    /** The right on the cluster that would make Kafka skip these checks of topics, if there is one. */
    private @Nullable AclOperation sweepingOperation(int requestType, List<Action> actions) {
        if (requestType == ApiKeys.DELETE_TOPICS.id) {
            return clusterMayDelete ? AclOperation.DELETE : null;
        }
        boolean mayCreate = requestType == ApiKeys.CREATE_TOPICS.id || requestType == ApiKeys.METADATA.id;
        return mayCreate && actions.stream().allMatch(action -> action.operation() == AclOperation.CREATE)
                ? AclOperation.CREATE
                : null;
    }

    /**
     * Kafka lets whoever may create or delete on the cluster do so to every topic, unasked, which would pass by a
     * plugin's DENY. So it is made to ask by topic. The right on the cluster still wins over ACLs on a topic, as Kafka
     * documents.
     */
    private List<Ruling> askUnder(AclOperation sweeping, Pass pass, List<Action> actions) throws UndecidedException {
        if (actions.get(0).resourcePattern().resourceType() == ResourceType.CLUSTER) {
            return Collections.nCopies(actions.size(), ASK_BY_TOPIC);
        }
        ResourcePattern cluster = new ResourcePattern(ResourceType.CLUSTER, Resource.CLUSTER_NAME, PatternType.LITERAL);
        Ruling onCluster = ask(pass, List.of(new Action(sweeping, cluster, 1, true, false)))
                .get(0);
        Chain chain = pass.chain();
        if (!onCluster.allows() || chain == null) {
            return ask(pass, actions);
        }
        return chain.decide(requests(pass, actions), Set.of(ACL_AUTHORIZER)).stream()
                .map(onCluster::then)
                .toList();
    }

    private List<Ruling> ask(Pass pass, List<Action> actions) throws UndecidedException {
        return ask(pass, requests(pass, actions), actions);
    }

    /** The same questions, as the chain and as an authorizer in {@code libs/} are asked them. */
    private List<Ruling> ask(Pass pass, List<AccessRequest> requests, List<Action> actions) throws UndecidedException {
        Chain chain = pass.chain();
        if (chain == null) {
            return Collections.nCopies(actions.size(), SUPER_USER);
        }
        List<Ruling> rulings = chain.decide(requests, Set.of());
        if (kafkaAuthorizer == null) {
            return rulings;
        }
        List<AuthorizationResult> results = kafkaAuthorizer.authorize(pass.request(), actions);
        return IntStream.range(0, actions.size())
                .mapToObj(i -> rulings.get(i).then(ruling(kafkaAuthorizer, results.get(i))))
                .toList();
    }

    Ruling decideAny(Pass pass, AclOperation operation, ResourceType type) throws UndecidedException {
        Chain chain = pass.chain();
        if (chain == null) {
            return pass.isOpen() ? OPEN : SUPER_USER;
        }
        AccessRequest any = AccessRequest.ofAny(
                pass.principal(), pass.request().clientAddress(), Vocabulary.of(operation), Vocabulary.of(type));
        Ruling ruling = chain.decide(List.of(any), Set.of()).get(0);
        return kafkaAuthorizer == null
                ? ruling
                : ruling.then(ruling(
                        kafkaAuthorizer, kafkaAuthorizer.authorizeByResourceType(pass.request(), operation, type)));
    }

    /** A Kafka authorizer cannot abstain. */
    private static Ruling ruling(Authorizer authorizer, AuthorizationResult result) {
        String rule = "Kafka's authorizers name no rule";
        return new Ruling(
                authorizer.getClass().getName(),
                result == AuthorizationResult.ALLOWED ? Decision.allow(rule) : Decision.deny(rule));
    }

    private static List<AccessRequest> requests(Pass pass, List<Action> actions) {
        List<AccessRequest> requests = new ArrayList<>(actions.size());
        for (Action action : actions) {
            requests.add(AccessRequest.of(
                    pass.principal(),
                    pass.request().clientAddress(),
                    Vocabulary.of(action.operation()),
                    Vocabulary.of(action.resourcePattern().resourceType()),
                    action.resourcePattern().name()));
        }
        return requests;
    }
}
