package io.corvid.broker.engine.audit;

import static java.util.Objects.requireNonNull;

import io.corvid.api.access.Ruling;
import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.api.cluster.ClusterAccess;
import io.corvid.broker.engine.access.RulingObserver;
import io.corvid.broker.engine.audit.Case.Ending;
import io.corvid.broker.engine.audit.Reading.Change;
import io.corvid.broker.engine.cluster.InternalSettings;
import io.corvid.credentials.event.EventType;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.security.token.delegation.TokenInformation;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.jspecify.annotations.Nullable;

/**
 * Writes each change to the journal before it runs, and its outcome before the response leaves. A change is recorded
 * where it is made, so one that a broker forwards is the controller's event. What ended without ever being allowed is
 * summarised, since anyone can cause that.
 */
public final class RequestAuditor implements RulingObserver {
    private static final int MOST_CHANGES = 20_000;

    private final AuditLog log;
    private final Witness witness;
    private final Present present;
    private final Function<byte[], @Nullable TokenInformation> tokens;
    private final Map<AuthorizableRequestContext, Case> cases = new ConcurrentHashMap<>();

    public RequestAuditor(
            AuditLog log, Witness witness, Present present, Function<byte[], @Nullable TokenInformation> tokens) {
        this.log = log;
        this.witness = witness;
        this.present = present;
        this.tokens = tokens;
    }

    public Present present() {
        return present;
    }

    public static boolean isChange(ApiKeys request) {
        return Catalogue.CHANGING.containsKey(request);
    }

    /**
     * Opens the request's case, unless it has one or needs none.
     *
     * @param isLastStop whether this node forwards none of it
     * @return nothing if it may run now; else a future, which fails with the reason if it must not run
     */
    public Optional<CompletableFuture<?>> begin(RequestContext request, AbstractRequest body, boolean isLastStop) {
        ApiKeys api = request.header.apiKey();
        boolean forwards = !isLastStop && api.forwardable;
        if (!isChange(api) || (forwards && !Catalogue.PARTLY_FORWARDED.contains(api)) || cases.containsKey(request)) {
            return Optional.empty();
        }
        Reading reading = read(request, body);
        List<Change> changes = reading.changes()
                .limit(MOST_CHANGES + 1L)
                .map(change -> new Change(change.key(), witness.sign(change.act(), request)))
                .toList();
        if (changes.size() > MOST_CHANGES) {
            log.summarise(witness.sign(Act.of(changes.get(0).act().type(), "*"), request)
                    .ended(Outcome.FAILURE, Errors.POLICY_VIOLATION.name()));
            return Optional.of(CompletableFuture.failedFuture(
                    new IOException("A request may change at most " + MOST_CHANGES + " resources. Split it.")));
        }
        if (changes.isEmpty()) {
            return Optional.empty();
        }
        Case opened = new Case(changes, reading.results());
        cases.put(request, opened);
        List<Act> madeHere = changes.stream()
                .filter(change -> !forwards || isLogger(change))
                .map(Change::act)
                .toList();
        if (madeHere.isEmpty()) {
            return Optional.empty();
        }
        boolean essential = isLastStop
                && request.clientPort.isPresent()
                && madeHere.stream().allMatch(RequestAuditor::isEssential);
        return Optional.of((essential ? log.beginEssential(madeHere) : log.begin(madeHere))
                .thenAccept(entry -> opened.begun(entry, essential)));
    }

    private Reading read(RequestContext request, AbstractRequest body) {
        return requireNonNull(Catalogue.CHANGING.get(body.apiKey()))
                .apply(body, new Catalogue.Scene(present, request.principal, tokens));
    }

    private static boolean isLogger(Change change) {
        return change.key() instanceof ConfigResource resource && resource.type() == ConfigResource.Type.BROKER_LOGGER;
    }

    /** What a node asks for so that clients can work, or so that the admin socket can repair a policy. */
    private static boolean isEssential(Act act) {
        if (act.type().equals(EventType.TOPIC_CREATE.label())) {
            return Topic.isInternal(act.subject()) || act.subject().startsWith(ClusterAccess.INTERNAL_TOPICS);
        }
        return act.type().equals(EventType.CONFIG_ALTER.label())
                && act.data().get(ConfigChanges.CHANGES) instanceof Map<?, ?> changes
                && !changes.isEmpty()
                && changes.keySet().stream().allMatch(key -> key.toString().startsWith(InternalSettings.PREFIX));
    }

    /** The broker has passed this much of the request to the controller. */
    public void forwarded(RequestContext request, AbstractRequest part) {
        Case open = cases.get(request);
        if (open != null) {
            open.handOn(read(request, part).changes());
        }
    }

    @Override
    public void ruled(AuthorizableRequestContext request, Action action, Ruling ruling) {
        Case open = cases.isEmpty() ? null : cases.get(request);
        if (open != null) {
            open.ruled(action, ruling);
        } else if (!ruling.allows() && action.logIfDenied()) {
            String type = action.resourcePattern().resourceType().name();
            Act denial = EventType.ACCESS_DENIED
                    .on(action.resourcePattern().name())
                    .ended(
                            Outcome.DENIED,
                            type.equals("USER")
                                    ? "DELEGATION_TOKEN_AUTHORIZATION_FAILED"
                                    : type + "_AUTHORIZATION_FAILED")
                    .with("operation", action.operation().name())
                    .with("resourceType", type.toLowerCase(Locale.ROOT))
                    .with("api", ApiKeys.forId(request.requestType()).name);
            log.summarise(Case.withRuling(witness.sign(denial, request), ruling));
        }
    }

    /** Returns a future if the response must wait for the disk. */
    public Optional<CompletableFuture<Void>> finish(RequestContext request, AbstractResponse response) {
        Case open = cases.isEmpty() ? null : cases.remove(request);
        return open == null ? Optional.empty() : record(open, open.endedWith(response));
    }

    /** For a request that gets no response. {@code mayHaveRun} is false if it was certainly not carried out. */
    public void abandon(RequestContext request, boolean mayHaveRun, String why) {
        Case open = cases.isEmpty() ? null : cases.remove(request);
        if (open != null) {
            record(open, open.endedWith(mayHaveRun ? Outcome.UNKNOWN : Outcome.FAILURE, why));
        }
    }

    private Optional<CompletableFuture<Void>> record(Case ended, List<Ending> endings) {
        endings.stream()
                .filter(ending -> !ended.isWritten(ending))
                .map(Ending::act)
                .forEach(log::summarise);
        return Optional.ofNullable(ended.entry())
                .map(written -> written.finish(endings.stream()
                        .filter(ended::isWritten)
                        .map(Ending::act)
                        .toList()));
    }

    /** Call when the engine has stopped. */
    public void close() {
        List.copyOf(cases.keySet())
                .forEach(request -> abandon((RequestContext) request, true, "The broker core stopped"));
    }
}
