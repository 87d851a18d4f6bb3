package io.corvid.broker.engine.access;

import io.corvid.api.access.Permissions;
import io.corvid.api.access.Ruling;
import io.corvid.api.access.UndecidedException;
import io.corvid.api.command.Command;
import io.corvid.broker.engine.cluster.AdoptedTopics;
import io.corvid.broker.engine.cluster.MetadataFeed;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthorizerNotReadyException;
import org.apache.kafka.common.errors.NotControllerException;
import org.apache.kafka.common.errors.SecurityDisabledException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.authorizer.AclMutator;
import org.apache.kafka.metadata.authorizer.ClusterMetadataAuthorizer;
import org.apache.kafka.metadata.authorizer.StandardAcl;
import org.apache.kafka.server.authorizer.AclCreateResult;
import org.apache.kafka.server.authorizer.AclDeleteResult;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import org.apache.kafka.server.authorizer.Authorizer;
import org.apache.kafka.server.authorizer.AuthorizerServerInfo;
import org.jspecify.annotations.Nullable;

/**
 * The one authorizer that Kafka sees, for one role. It is always there, so that a node can gain its first authorizer
 * while it runs. An authorizer from {@code libs/} gets its usual life cycle through it, and keeps the ACLs.
 */
public final class ChainAuthorizer implements ClusterMetadataAuthorizer {
    /**
     * Kafka's kinds of authorizer that stand beside the chain.
     *
     * @param strangers the one in {@code authorizer.class.name}, which {@code handle} closes
     * @param zooKeeper in ZooKeeper mode, the one that keeps the ACLs there and decides nothing
     */
    public record Others(
            @Nullable Authorizer strangers,
            @Nullable AutoCloseable handle,
            @Nullable Authorizer zooKeeper) {}

    private final Gate gate;
    private final RulingObserver observer;
    private final Supplier<Collection<StandardAcl>> acls;
    private final Others others;
    private final @Nullable Authorizer keeper;
    private final @Nullable Authorizer kafkaAuthorizer;
    private final Judge judge;
    private volatile @Nullable AclMutator mutator;

    public ChainAuthorizer(Gate gate, RulingObserver observer, MetadataFeed metadata, Others others) {
        this.gate = gate;
        this.observer = observer;
        acls = () -> metadata.image().acls().acls().values();
        this.others = others;
        kafkaAuthorizer = others.strangers();
        keeper = kafkaAuthorizer == null ? others.zooKeeper() : kafkaAuthorizer;
        judge = new Judge(kafkaAuthorizer, new AdoptedTopics(metadata), others.zooKeeper() == null);
    }

    public Command explainCommand() {
        return new ExplainCommand(new Inquiry(gate, judge));
    }

    public Permissions permissions() {
        return new Inquiry(gate, judge);
    }

    /** Whether Kafka's own check will let the request write there. Nothing is audited, and in doubt it will not. */
    public boolean mayWrite(AuthorizableRequestContext request, String topic) {
        List<Action> writing = List.of(Judge.quietly(AclOperation.WRITE, ResourceType.TOPIC, topic));
        try (Gate.Pass pass = gate.enter(request)) {
            return judge.decide(pass, writing).get(0).allows();
        } catch (UndecidedException e) {
            return false;
        }
    }

    @Override
    public List<AuthorizationResult> authorize(AuthorizableRequestContext request, List<Action> actions) {
        List<Ruling> rulings = decided(request, pass -> judge.decide(pass, actions));
        List<AuthorizationResult> results = new ArrayList<>(actions.size());
        for (int i = 0; i < actions.size(); i++) {
            results.add(result(request, actions.get(i), rulings.get(i)));
        }
        return results;
    }

    @Override
    public AuthorizationResult authorizeByResourceType(
            AuthorizableRequestContext request, AclOperation operation, ResourceType type) {
        Action any = new Action(operation, new ResourcePattern(type, "*", PatternType.LITERAL), 1, true, true);
        return result(request, any, decided(request, pass -> judge.decideAny(pass, operation, type)));
    }

    /** The exception ends the request's handling, and the request path then closes its connection. */
    private <T> T decided(AuthorizableRequestContext request, Gate.Check<T> check) {
        try {
            return gate.withPass(request, check);
        } catch (UndecidedException e) {
            throw new AuthorizerNotReadyException();
        }
    }

    private AuthorizationResult result(AuthorizableRequestContext request, Action action, Ruling ruling) {
        observer.ruled(request, action, ruling);
        return ruling.allows() ? AuthorizationResult.ALLOWED : AuthorizationResult.DENIED;
    }

    /** Listeners need not wait for the chain, since requests do. */
    @Override
    public Map<Endpoint, ? extends CompletionStage<Void>> start(AuthorizerServerInfo server) {
        return kafkaAuthorizer == null ? Map.of() : kafkaAuthorizer.start(server);
    }

    @Override
    public Iterable<AclBinding> acls(AclBindingFilter filter) {
        if (keeper != null) {
            return keeper.acls(filter);
        }
        return acls.get().stream()
                .map(StandardAcl::toBinding)
                .filter(filter::matches)
                .toList();
    }

    @Override
    public List<? extends CompletionStage<AclCreateResult>> createAcls(
            AuthorizableRequestContext request, List<AclBinding> bindings) {
        refuseUnlessEnforced();
        return keeper == null
                ? ClusterMetadataAuthorizer.super.createAcls(request, bindings)
                : keeper.createAcls(request, bindings);
    }

    @Override
    public List<? extends CompletionStage<AclDeleteResult>> deleteAcls(
            AuthorizableRequestContext request, List<AclBindingFilter> filters) {
        refuseUnlessEnforced();
        return keeper == null
                ? ClusterMetadataAuthorizer.super.deleteAcls(request, filters)
                : keeper.deleteAcls(request, filters);
    }

    @Override
    public AclMutator aclMutatorOrException() {
        return Optional.ofNullable(mutator)
                .orElseThrow(() -> new NotControllerException("This node is not a controller."));
    }

    /** As in Kafka, nobody can store a rule and believe that it holds. */
    private void refuseUnlessEnforced() {
        if (!gate.keepsAcls()) {
            throw new SecurityDisabledException(Gate.NO_ACLS);
        }
    }

    @Override
    public int aclCount() {
        return kafkaAuthorizer == null ? acls.get().size() : kafkaAuthorizer.aclCount();
    }

    @Override
    public void setAclMutator(AclMutator controller) {
        mutator = controller;
        tell(authorizer -> authorizer.setAclMutator(controller));
    }

    @Override
    public void completeInitialLoad() {
        tell(ClusterMetadataAuthorizer::completeInitialLoad);
    }

    @Override
    public void completeInitialLoad(Exception failure) {
        tell(authorizer -> authorizer.completeInitialLoad(failure));
    }

    @Override
    public void loadSnapshot(Map<Uuid, StandardAcl> snapshot) {
        tell(authorizer -> authorizer.loadSnapshot(snapshot));
    }

    @Override
    public void addAcl(Uuid id, StandardAcl acl) {
        tell(authorizer -> authorizer.addAcl(id, acl));
    }

    @Override
    public void removeAcl(Uuid id) {
        tell(authorizer -> authorizer.removeAcl(id));
    }

    private void tell(Consumer<ClusterMetadataAuthorizer> news) {
        if (kafkaAuthorizer instanceof ClusterMetadataAuthorizer authorizer) {
            news.accept(authorizer);
        }
    }

    @Override
    public void configure(Map<String, ?> settings) {
        // It is built by us, not by name.
    }

    @Override
    public void close() {
        Utils.closeQuietly(others.handle(), "authorizer");
        Utils.closeQuietly(others.zooKeeper(), "the ACLs in ZooKeeper");
    }
}
