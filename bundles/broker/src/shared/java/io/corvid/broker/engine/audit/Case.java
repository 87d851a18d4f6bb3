package io.corvid.broker.engine.audit;

import static java.util.stream.Collectors.groupingBy;

import io.corvid.api.access.Ruling;
import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.broker.engine.audit.Reading.Change;
import io.corvid.broker.engine.audit.Reading.Result;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.server.authorizer.Action;
import org.jspecify.annotations.Nullable;

/** The changes of one request, from before it runs until its response. It is thread-safe. */
final class Case {
    /** After these the controller may still commit what it had begun. */
    private static final Set<Errors> UNSURE =
            EnumSet.of(Errors.REQUEST_TIMED_OUT, Errors.NOT_CONTROLLER, Errors.UNKNOWN_SERVER_ERROR);

    /** An act with its outcome. {@code authorized} is false if it ended before any permission was given. */
    record Ending(Act act, boolean authorized) {}

    private final List<Change> changes;
    private final Function<AbstractResponse, Stream<Result>> results;
    private final Set<String> allowed = ConcurrentHashMap.newKeySet();
    private final Map<String, Ruling> denials = new ConcurrentHashMap<>();
    private final Set<Object> handedOn = ConcurrentHashMap.newKeySet();
    private volatile AuditLog.@Nullable Entry entry;
    private volatile boolean essential;

    Case(List<Change> changes, Function<AbstractResponse, Stream<Result>> results) {
        this.changes = changes;
        this.results = results;
    }

    void begun(AuditLog.Entry written, boolean asEssential) {
        essential = asEssential;
        entry = written;
    }

    /**
     * Whether an ending is an event of its own. What passes a full journal is so only when it succeeds, which is
     * seldom.
     */
    boolean isWritten(Ending ending) {
        return entry != null
                && ending.authorized()
                && (!essential
                        || Outcome.SUCCESS.label().equals(ending.act().data().get("outcome")));
    }

    /** Null if nothing of it was written down beforehand. */
    AuditLog.@Nullable Entry entry() {
        return entry;
    }

    void ruled(Action action, Ruling ruling) {
        String resource = action.resourcePattern().name();
        boolean onlyLooks =
                action.operation() == AclOperation.DESCRIBE || action.operation() == AclOperation.DESCRIBE_CONFIGS;
        if (ruling.allows() && !onlyLooks) {
            allowed.add(resource);
        } else if (!ruling.allows() && action.logIfDenied()) {
            denials.merge(resource, ruling, Ruling::then);
        }
    }

    /** These are now the controller's to record. */
    void handOn(Stream<Change> forwarded) {
        forwarded.forEach(change -> handedOn.add(change.key()));
    }

    List<Ending> endedWith(AbstractResponse response) {
        Map<Object, List<Result>> byKey = results.apply(response).distinct().collect(groupingBy(Result::key));
        short overall = response.errorCounts().keySet().stream()
                .filter(error -> error != Errors.NONE)
                .findFirst()
                .orElse(Errors.NONE)
                .code();
        Map<Object, Long> repeats = own().collect(groupingBy(Change::key, Collectors.counting()));
        // A resource that is named many times would otherwise be each of its changes times each of its results.
        return own().flatMap(change ->
                        byKey.getOrDefault(change.key(), List.of(new Result(change.key(), overall))).stream()
                                .limit(repeats.getOrDefault(change.key(), 1L) > 1 ? 1 : Long.MAX_VALUE)
                                .map(result -> ending(change.act(), result)))
                .toList();
    }

    /** For a request whose connection was closed in place of a response. */
    List<Ending> endedWith(Outcome outcome, String error) {
        return own().map(change -> new Ending(change.act().ended(outcome, error), outcome == Outcome.UNKNOWN))
                .toList();
    }

    private Stream<Change> own() {
        return changes.stream().filter(change -> !handedOn.contains(change.key()));
    }

    private Ending ending(Act intended, Result result) {
        Errors error = Errors.forCode(result.error());
        Act act = result.detail().apply(intended);
        if (isDenial(error)) {
            Act denied = act.ended(Outcome.DENIED, error.name());
            Optional<Ruling> ruling = Stream.of(
                            intended.subject(), intended.data().get("topic"), Resource.CLUSTER_NAME)
                    .filter(Objects::nonNull)
                    .map(denials::get)
                    .filter(Objects::nonNull)
                    .findFirst();
            return new Ending(ruling.map(known -> withRuling(denied, known)).orElse(denied), false);
        }
        Act ended = ended(act, error);
        if (allowed.contains(intended.subject()) || allowed.contains(Resource.CLUSTER_NAME)) {
            return new Ending(ended.with("authorization", "allowed"), true);
        }
        // Tokens are changed by their owners, with no permission asked.
        return new Ending(ended, error == Errors.NONE);
    }

    /** For any error but a denial. */
    static Act ended(Act act, Errors error) {
        Outcome unsuccessful = UNSURE.contains(error) ? Outcome.UNKNOWN : Outcome.FAILURE;
        return error == Errors.NONE ? act.ended(Outcome.SUCCESS, null) : act.ended(unsuccessful, error.name());
    }

    static boolean isDenial(Errors error) {
        return error.name().endsWith("AUTHORIZATION_FAILED");
    }

    static Act withRuling(Act act, Ruling ruling) {
        return act.with("authorizer", ruling.authorizer())
                .with("rule", ruling.decision().rule());
    }
}
