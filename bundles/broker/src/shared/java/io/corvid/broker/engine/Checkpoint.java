package io.corvid.broker.engine;

import io.corvid.api.access.Operation;
import io.corvid.api.access.UndecidedException;
import io.corvid.api.audit.Outcome;
import io.corvid.broker.engine.access.Gate;
import io.corvid.broker.engine.access.Logins;
import io.corvid.broker.engine.audit.RequestAuditor;
import io.corvid.broker.engine.cluster.InternalSettings;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import kafka.network.RequestChannel;
import kafka.network.RequestChannel.Request;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthorizerNotReadyException;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.NotControllerException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.IncrementalAlterConfigsRequest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Option;
import scala.reflect.ClassTag;

/**
 * What a request passes on its way to one role's handlers, and its response on the way out: it waits for a missing
 * authorizer, for the journal and for record policies, holding no thread. A request that has waited comes in again
 * through Kafka's queue.
 */
final class Checkpoint implements AutoCloseable {
    static final CompletableFuture<Boolean> PASS = CompletableFuture.completedFuture(true);

    private static final Logger LOG = LoggerFactory.getLogger(Checkpoint.class);
    private static final ClassTag<AbstractRequest> ANY_REQUEST = ClassTag.apply(AbstractRequest.class);
    private static final Set<ApiKeys> NEVER_AUTHORIZED =
            EnumSet.of(ApiKeys.API_VERSIONS, ApiKeys.SASL_HANDSHAKE, ApiKeys.SASL_AUTHENTICATE);
    private static final Set<ApiKeys> ANSWERED_BY_QUORUM =
            EnumSet.of(ApiKeys.ADD_RAFT_VOTER, ApiKeys.REMOVE_RAFT_VOTER);
    private static final String NO_AUTHORIZER = "AUTHORIZER_MISSING";

    private final Oversight oversight;
    private final RequestChannel channel;
    private final Role role;
    private final Additions additions;
    private final Parking parking;

    /**
     * Responses go to {@code channel}, and waiting requests back to {@code queue}.
     */
    Checkpoint(Oversight oversight, RequestChannel channel, RequestChannel queue, Role role, Additions additions) {
        this.role = role;
        this.oversight = oversight;
        this.channel = channel;
        this.additions = additions;
        parking = new Parking(oversight.gate()::isComplete, queue::sendRequest, this::giveUp, additions);
    }

    /** Runs the handler, now or after a wait, or answers in its place. */
    void pass(Request request, Runnable handler) {
        role.begin(request);
        try (Gate.Pass pass = oversight.gate().enter(request.context())) {
            if (pass.mustWait() && !NEVER_AUTHORIZED.contains(request.header().apiKey())) {
                setAside(request);
                parking.park(request);
            } else if (RequestAuditor.isChange(request.header().apiKey())
                    ? isCleared(request, pass)
                    : isScreened(request)) {
                run(request, handler);
            }
        }
    }

    /** For an event loop, and a request that changes nothing. False if it would have to wait. */
    boolean passAtOnce(Request request, Runnable handler) {
        try (Gate.Pass pass = oversight.gate().enter(request.context())) {
            if (pass.mustWait() || pass.mayBlock() || !role.screen(request).getNow(false)) {
                return false;
            }
            run(request, handler);
            return true;
        }
    }

    private void run(Request request, Runnable handler) {
        try {
            oversight.usage().started(request.context(), body(request));
            handler.run();
        } finally {
            additions.handled(request);
        }
    }

    /** Whether the request's records may go on now. If not, it has been dropped or will come again. */
    private boolean isScreened(Request request) {
        CompletableFuture<Boolean> cleared = role.screen(request);
        if (!cleared.isDone()) {
            setAside(request);
            cleared.thenRun(() -> parking.resume(request));
            return false;
        }
        if (!cleared.join()) {
            drop(request);
        }
        return cleared.join();
    }

    /** Whether a change may run now. If not, it has been answered or will come again. */
    private boolean isCleared(Request request, Gate.Pass pass) {
        AbstractRequest body = body(request);
        // Else each controller that a broker tried would record the same change.
        if (role.standsBy() && !ANSWERED_BY_QUORUM.contains(body.apiKey()) && !changesOnlyLoggers(body)) {
            oversight.auditor().abandon(request.context(), false, Errors.NOT_CONTROLLER.name());
            return refuse(request, new NotControllerException("This node is not the active controller."));
        }
        Optional<CompletableFuture<?>> writing;
        try {
            writing = oversight.auditor().begin(request.context(), body, !role.forwards(request));
        } catch (RuntimeException e) {
            LOG.debug("A {} request cannot be audited", body.apiKey(), e);
            return refuse(request, new InvalidRequestException("The request is malformed: " + e.getMessage()));
        }
        if (writing.isPresent()) {
            setAside(request);
            writing.get().whenComplete((written, failure) -> {
                if (failure == null) {
                    parking.resume(request);
                } else {
                    refuse(request, new PolicyViolationException(StartRefused.reason(failure) + "."));
                }
            });
            return false;
        }
        if (!pass.mayTouchInternals() && InternalSettings.areChangedBy(body)) {
            return refuse(
                    request,
                    new ClusterAuthorizationException(
                            "Only the cluster's nodes may change settings that start with " + InternalSettings.PREFIX));
        }
        if (!pass.mayTouchInternals() && Logins.usersSetBy(body).anyMatch(oversight.callers()::isNode)) {
            return refuse(request, new ClusterAuthorizationException("Only a node may set a node's password."));
        }
        return !Logins.areChangedBy(body) || mayChangeLogins(request);
    }

    private static boolean changesOnlyLoggers(AbstractRequest body) {
        return body instanceof IncrementalAlterConfigsRequest change
                && change.data().resources().stream()
                        .allMatch(resource -> resource.resourceType() == ConfigResource.Type.BROKER_LOGGER.id());
    }

    private boolean mayChangeLogins(Request request) {
        try {
            return oversight
                    .gate()
                    .veto(request.context(), Operation.ALTER_LOGINS)
                    .map(denial -> refuse(
                            request,
                            new ClusterAuthorizationException(
                                    "Changing how users log in is denied by " + denial.authorizer() + ".")))
                    .orElse(true);
        } catch (UndecidedException e) {
            return refuse(request, new AuthorizerNotReadyException());
        }
    }

    private boolean refuse(Request request, ApiException why) {
        AbstractResponse response;
        try {
            response = body(request).getErrorResponse(0, why);
        } catch (RuntimeException malformed) {
            response = null;
        }
        if (response == null) {
            drop(request);
        } else {
            channel.sendResponse(request, response, Option.empty());
            additions.handled(request);
        }
        return false;
    }

    /**
     * "Denied" would be final. A broker would send a forwarded request again for a closed connection, ahead of others.
     */
    private void giveUp(Request request) {
        oversight.auditor().abandon(request.context(), false, NO_AUTHORIZER);
        if (request.isForwarded()) {
            refuse(request, new TimeoutException("An authorizer of the controller is missing."));
        } else {
            drop(request);
        }
    }

    private void drop(Request request) {
        channel.closeConnection(request, Map.of());
        additions.handled(request);
    }

    /** Kafka's handler thread does this as well when it returns, by when another may have the request. */
    private static void setAside(Request request) {
        request.releaseBuffer();
    }

    /** Lets a response go, once its outcome is on disk if it must be. */
    void answer(Request request, AbstractResponse response, Runnable send) {
        if (oversight.gate().wasUndecided(request.context())) {
            oversight.auditor().abandon(request.context(), false, NO_AUTHORIZER);
            channel.closeConnection(request, Map.of());
            return;
        }
        oversight.amend(request.context(), body(request), response);
        additions.amend(request.context(), response);
        OutcomeLog.log(request, response::errorCounts);
        oversight.usage().answered(request.context(), body(request), response);
        oversight
                .auditor()
                .finish(request.context(), response)
                .ifPresentOrElse(
                        written -> written.whenComplete((unused, failure) -> {
                            try {
                                send.run();
                            } catch (RuntimeException e) {
                                LOG.warn(
                                        "A response to {} cannot be sent",
                                        request.header().apiKey(),
                                        e);
                                channel.closeConnection(request, Map.of());
                            }
                        }),
                        send);
    }

    /** For a request that gets no response: a Produce with {@code acks=0}, or one whose connection is closed. */
    void unanswered(Request request, Map<Errors, Integer> errors, boolean succeeded) {
        OutcomeLog.log(request, () -> errors);
        additions.unanswered(request.context(), errors.keySet());
        boolean undecided = oversight.gate().wasUndecided(request.context());
        oversight.auditor().abandon(request.context(), !undecided, "The connection was closed");
        // With acks=0, one partition's error closes the connection, although the others have their records.
        Outcome unsuccessful = errors.containsKey(Errors.NONE) ? Outcome.UNKNOWN : Outcome.FAILURE;
        oversight.usage().ended(request.context(), succeeded ? Outcome.SUCCESS : unsuccessful);
    }

    static AbstractRequest body(Request request) {
        return request.body(ANY_REQUEST);
    }

    @Override
    public void close() {
        parking.close();
    }
}
