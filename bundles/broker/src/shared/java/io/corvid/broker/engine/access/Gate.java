package io.corvid.broker.engine.access;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.api.access.AccessControl;
import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Chain;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Ruling;
import io.corvid.api.access.UndecidedException;
import io.corvid.broker.engine.access.Callers.Caller;
import io.corvid.credentials.node.OwnRules;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.jspecify.annotations.Nullable;

/** Gives each request the chain that will judge it, and keeps that chain in place while the request is handled. */
public final class Gate {
    public static final String NO_ACLS =
            "No Authorizer is configured for ACLs. Run 'corvid feature install acl' on every node.";

    /** For a check that Kafka makes after the request's handler has returned, and that meets a swap. */
    private static final Duration STRAGGLER_WAIT = Duration.ofSeconds(1);

    private static final ThreadLocal<@Nullable Pass> CURRENT = new ThreadLocal<>();

    private final AccessControl access;
    private final Callers callers;
    private final boolean hasKafkaAuthorizer;

    /** Weak, since a check may come after the response. */
    private final Set<AuthorizableRequestContext> undecided = Collections.newSetFromMap(new WeakHashMap<>());

    private volatile boolean anyUndecided;

    public Gate(AccessControl access, Callers callers, boolean hasKafkaAuthorizer) {
        this.access = access;
        this.callers = callers;
        this.hasKafkaAuthorizer = hasKafkaAuthorizer;
    }

    /** Close the pass on the same thread. */
    public Pass enter(AuthorizableRequestContext request) {
        return new Pass(request);
    }

    /** Runs the check with the request's pass, or with a new one if its handler has returned. */
    <T> T withPass(AuthorizableRequestContext request, Check<T> check) throws UndecidedException {
        try {
            Pass held = CURRENT.get();
            if (held != null && held.request == request) {
                return check.make(held);
            }
            long deadline = System.nanoTime() + STRAGGLER_WAIT.toNanos();
            while (true) {
                try (Pass pass = enter(request)) {
                    if (!pass.mustWait() || System.nanoTime() - deadline > 0) {
                        return check.make(pass);
                    }
                }
                LockSupport.parkNanos(MILLISECONDS.toNanos(2));
            }
        } catch (UndecidedException e) {
            synchronized (undecided) {
                undecided.add(request);
                anyUndecided = true;
            }
            throw e;
        }
    }

    interface Check<T> {
        T make(Pass pass) throws UndecidedException;
    }

    /** Whether a check of this request got no decision. It is told once. */
    public boolean wasUndecided(RequestContext request) {
        if (!anyUndecided) {
            return false;
        }
        synchronized (undecided) {
            boolean was = undecided.remove(request);
            anyUndecided = !undecided.isEmpty();
            return was;
        }
    }

    /** The denial of an operation of Corvid's own on the cluster, if there is one. ACLs know no such operation. */
    public Optional<Ruling> veto(RequestContext request, Operation operation) throws UndecidedException {
        return withPass(request, pass -> {
            Chain chain = pass.chain();
            AccessRequest question = AccessRequest.of(
                    pass.principal(),
                    request.clientAddress(),
                    operation,
                    ResourceType.CLUSTER,
                    ResourceType.CLUSTER_NAME);
            return chain == null
                    ? Optional.empty()
                    : chain.decide(List.of(question), Set.of(OwnRules.ACL_AUTHORIZER)).stream()
                            .filter(Ruling::denies)
                            .findFirst();
        });
    }

    /** Whether no required authorizer is missing. */
    public boolean isComplete() {
        try (Chain chain = access.hold()) {
            return chain.isComplete();
        }
    }

    /** The authorizers that are present or required, but for one in {@code authorizer.class.name}. */
    public Set<String> authorizers() {
        try (Chain chain = access.hold()) {
            return chain.names();
        }
    }

    public boolean keepsAcls() {
        return hasKafkaAuthorizer || authorizers().contains(OwnRules.ACL_AUTHORIZER);
    }

    /** Whether the node has no authorizer at all. */
    public boolean isOpen() {
        return !hasKafkaAuthorizer && authorizers().isEmpty();
    }

    /** One request's standing. */
    public final class Pass implements AutoCloseable {
        private final AuthorizableRequestContext request;
        private final Caller caller;
        private final @Nullable Pass outer;
        private final boolean open;
        private final @Nullable Chain chain;

        private Pass(AuthorizableRequestContext request) {
            this.request = request;
            caller = callers.of(request);
            Chain held = access.hold();
            open = !hasKafkaAuthorizer && held.names().isEmpty();
            if (open || caller.bypassesChain()) {
                held.close();
            }
            chain = open || caller.bypassesChain() ? null : held;
            outer = CURRENT.get();
            CURRENT.set(this);
        }

        /** Whether an authorizer that it needs is missing or hangs. */
        public boolean mustWait() {
            return chain != null && !chain.isComplete();
        }

        /** Whether a stranger's code will be asked. */
        public boolean mayBlock() {
            return chain != null && chain.mayBlock();
        }

        public boolean mayTouchInternals() {
            return open || caller.isNode();
        }

        public String principal() {
            return caller.principal();
        }

        AuthorizableRequestContext request() {
            return request;
        }

        boolean isOpen() {
            return open;
        }

        /** Null if none is asked. */
        @Nullable
        Chain chain() {
            return chain;
        }

        @Override
        public void close() {
            CURRENT.set(outer);
            if (chain != null) {
                chain.close();
            }
        }
    }
}
