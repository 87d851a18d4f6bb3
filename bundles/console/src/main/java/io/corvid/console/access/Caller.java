package io.corvid.console.access;

import io.corvid.api.access.Operation;
import io.corvid.api.access.Permissions;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Ruling;
import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.console.web.Problem;
import io.corvid.credentials.Causes;
import io.corvid.credentials.event.EventType;
import io.corvid.credentials.node.Patience;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.users.accounts.Account;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.protocol.Errors;

/**
 * A user who has logged in. The console reaches the cluster as the node, so whatever it does for them must first pass
 * their roles, then the cluster's authorizers, and then be audited in their name. A refusal is a {@link Problem}.
 */
public record Caller(Account account, InetAddress address, Permissions permissions, AuditLog audit) {
    /** How many names the authorizers are asked about at a time. */
    private static final int BATCH = 1000;

    /** What is audited. It returns the acts with whatever details it has learnt. */
    public interface Work {
        List<Act> run(List<Act> intended) throws IOException;
    }

    /** Work that learns nothing. */
    public interface Step {
        void run() throws IOException;
    }

    public boolean has(Right right, String name) {
        return right.givenBy(account.grants()).anyMatch(grant -> grant.covers(name));
    }

    public boolean hasEverywhere(Right right) {
        return right.givenBy(account.grants()).anyMatch(grant -> !grant.isLimited());
    }

    public void require(Right right, String name) {
        refuseUnless(has(right, name), right, name, " for this name");
    }

    public void requireEverywhere(Right right) {
        refuseUnless(hasEverywhere(right), right, ResourceType.CLUSTER_NAME, ", with no limit to names");
    }

    public void requireSomewhere(Right right) {
        refuseUnless(right.givenBy(account.grants()).findAny().isPresent(), right, ResourceType.CLUSTER_NAME, "");
    }

    private void refuseUnless(boolean held, Right right, String name, String where) {
        if (!held) {
            String rule = "needs the role " + right.holders() + where;
            audit.summarise(sign(EventType.ACCESS_DENIED.on(name))
                    .with("operation", right.label())
                    .with("authorizer", "console")
                    .with("rule", rule)
                    .ended(Outcome.DENIED, "ROLE_MISSING"));
            throw Problem.forbidden("This " + rule + ". Ask an administrator.");
        }
    }

    /** Audits that the console allows this to nobody, and returns the refusal to throw. */
    public Problem refusal(Act act, String rule) {
        audit.summarise(
                sign(act).with("authorizer", "console").with("rule", rule).ended(Outcome.DENIED, "POLICY_VIOLATION"));
        return Problem.forbidden(rule);
    }

    /** For what only looks. */
    public void require(Operation operation, ResourceType type, String name) {
        Act looking = EventType.ACCESS_DENIED
                .on(name)
                .with("operation", operation.name())
                .with("resourceType", type.name().toLowerCase(Locale.ROOT));
        require(looking, operation, type, name);
    }

    public void requireOnCluster(Operation operation) {
        require(operation, ResourceType.CLUSTER, ResourceType.CLUSTER_NAME);
    }

    public void requireOnCluster(Act act, Operation operation) {
        require(act, operation, ResourceType.CLUSTER, ResourceType.CLUSTER_NAME);
    }

    /** If the authorizers refuse, the act is audited as denied. */
    public void require(Act act, Operation operation, ResourceType type, String name) {
        Ruling ruling = rulings(account.principal(), address, operation, type, List.of(name))
                .get(0);
        if (!ruling.allows()) {
            audit.summarise(sign(act)
                    .with("authorizer", ruling.authorizer())
                    .with("rule", ruling.decision().rule())
                    .ended(Outcome.DENIED, type + "_AUTHORIZATION_FAILED"));
            throw Problem.forbidden(
                    "The cluster's authorizers do not give " + account.principal() + " " + operation + " on "
                            + (type.equals(ResourceType.CLUSTER)
                                    ? "the cluster"
                                    : "the " + type.name().toLowerCase(Locale.ROOT) + " " + name)
                            + ". A role does not take the place of that right.");
        }
    }

    public boolean may(Operation operation, ResourceType type, String name) {
        return rulings(account.principal(), address, operation, type, List.of(name))
                .get(0)
                .allows();
    }

    public boolean maySeeCluster() {
        return may(Operation.DESCRIBE, ResourceType.CLUSTER, ResourceType.CLUSTER_NAME);
    }

    /** Those that their roles and the authorizers both let them see, in the order given. */
    public Set<String> visible(ResourceType type, Collection<String> names) {
        List<String> covered =
                names.stream().filter(name -> has(Right.VIEW, name)).toList();
        Set<String> visible = new LinkedHashSet<>();
        for (int start = 0; start < covered.size(); start += BATCH) {
            List<String> batch = covered.subList(start, Math.min(start + BATCH, covered.size()));
            List<Ruling> rulings = rulings(account.principal(), address, Operation.DESCRIBE, type, batch);
            IntStream.range(0, batch.size())
                    .filter(i -> rulings.get(i).allows())
                    .mapToObj(batch::get)
                    .forEach(visible::add);
        }
        return visible;
    }

    /** Asks about anybody, and audits nothing. */
    public List<Ruling> rulings(
            String principal, InetAddress from, Operation operation, ResourceType type, List<String> names) {
        return Patience.decide(() -> permissions.decide(principal, from, operation, type, names))
                .orElseThrow(() -> Problem.unavailable(Patience.IN_VAIN));
    }

    public Act sign(Act act) {
        return act.by(account.principal(), address.getHostAddress()).with("via", "console");
    }

    public void audited(Act act, Step step) {
        audited(List.of(act), intended -> {
            step.run();
            return intended;
        });
    }

    /** The acts are on disk before the work runs, and their outcome before this returns. */
    public void audited(List<Act> acts, Work work) {
        List<Act> intended = acts.stream().map(this::sign).toList();
        AuditLog.Entry entry;
        try {
            entry = audit.begin(intended).join();
        } catch (CompletionException e) {
            throw Problem.unavailable("This cannot be audited, and so is not done: " + Causes.of(e) + ".");
        }
        List<Act> ended = intended;
        try {
            ended = work.run(intended).stream()
                    .map(act -> act.ended(Outcome.SUCCESS, null))
                    .toList();
        } catch (IOException | Problem e) {
            Problem problem = Problem.of(e);
            Outcome outcome = problem.status() >= 500 ? Outcome.UNKNOWN : Outcome.FAILURE;
            // A refusal's words may quote what was sent.
            String error = e instanceof ClusterException
                    ? Errors.forException(Causes.chain(e).stream()
                                    .filter(ApiException.class::isInstance)
                                    .findFirst()
                                    .orElse(e))
                            .name()
                    : "HTTP_" + problem.status();
            ended = intended.stream().map(act -> act.ended(outcome, error)).toList();
            throw problem;
        } finally {
            entry.finish(ended).join();
        }
    }
}
