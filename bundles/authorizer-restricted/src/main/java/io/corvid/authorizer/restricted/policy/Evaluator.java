package io.corvid.authorizer.restricted.policy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Decision;
import io.corvid.api.access.Decision.Verdict;
import io.corvid.api.access.Operation;
import io.corvid.api.access.ResourceType;
import io.corvid.authorizer.restricted.policy.Policy.Audience;
import io.corvid.authorizer.restricted.policy.Policy.Fence;
import io.corvid.authorizer.restricted.policy.Policy.Permission;
import io.corvid.authorizer.restricted.policy.Policy.Rule;
import java.net.InetAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides by one policy. A decision looks only at the rules about its principal. It is immutable. */
public final class Evaluator {
    /** With any of these, one can act as somebody else or read as a follower. */
    private static final Set<Operation> WAYS_ROUND_A_FENCE =
            Set.of(Operation.CLUSTER_ACTION, Operation.CREATE_TOKENS, Operation.ALTER_LOGINS);

    private static final Set<Operation> FENCED = Set.of(Operation.READ, Operation.WRITE);

    /** Permissions of a rule: its own, or those of one of its roles. */
    private record Grant(Rule rule, List<Permission> permissions, Decision decision) {}

    /** Some principals, with what is granted to them. */
    private record Circle(Names members, List<Grant> grants) {}

    private final Policy policy;
    private final Map<String, List<Circle>> byPrincipal = new HashMap<>();
    private final List<Circle> withPatterns = new ArrayList<>();

    public Evaluator(Policy policy) {
        this.policy = policy;
        Map<String, Circle> groups = new HashMap<>();
        policy.groups().forEach((name, members) -> groups.put(name, enrol(members, new ArrayList<>())));
        policy.rules().forEach((name, rule) -> {
            List<Grant> grants = grants(name, rule);
            enrol(rule.audience().principals(), grants);
            rule.audience()
                    .groups()
                    .forEach(group -> requireNonNull(groups.get(group)).grants().addAll(grants));
        });
    }

    private List<Grant> grants(String name, Rule rule) {
        Verdict verdict = rule.allows() ? Verdict.ALLOW : Verdict.DENY;
        Supplier<String> words = () -> "rule \"" + name + "\" on line " + rule.line();
        List<Grant> grants = new ArrayList<>(List.of(new Grant(rule, rule.permissions(), Decision.of(verdict, words))));
        for (String role : rule.roles()) {
            grants.add(new Grant(
                    rule,
                    requireNonNull(policy.roles().get(role)),
                    Decision.of(verdict, () -> words.get() + ", role \"" + role + "\"")));
        }
        return grants;
    }

    private Circle enrol(Names members, List<Grant> grants) {
        Circle circle = new Circle(members, grants);
        if (members.hasPatterns()) {
            withPatterns.add(circle);
        } else {
            members.texts()
                    .forEach(principal -> byPrincipal
                            .computeIfAbsent(principal, unused -> new ArrayList<>())
                            .add(circle));
        }
        return circle;
    }

    public Decision decide(AccessRequest request, Instant now) {
        Decision fenced = fenced(request);
        if (fenced != null) {
            return fenced;
        }
        List<Grant> grants = grantsFor(request, now);
        String name = request.resource().orElse(null);
        Grant denial = covering(grants, false, request, requireNonNullElse(name, "*"));
        Grant deciding = denial != null
                ? denial
                : name == null ? allowingAny(grants, request) : covering(grants, true, request, name);
        return deciding == null ? Decision.ABSTAIN : deciding.decision();
    }

    private List<Grant> grantsFor(AccessRequest request, Instant now) {
        List<Grant> grants = new ArrayList<>();
        Consumer<Circle> collect = circle -> circle.grants().forEach(grant -> {
            if (holds(grant.rule(), request.address(), now)) {
                grants.add(grant);
            }
        });
        byPrincipal.getOrDefault(request.principal(), List.of()).forEach(collect);
        for (Circle circle : withPatterns) {
            if (circle.members().match(request.principal())) {
                collect.accept(circle);
            }
        }
        return grants;
    }

    private static boolean holds(Rule rule, InetAddress address, Instant now) {
        return !now.isBefore(rule.from())
                && now.isBefore(rule.until())
                && (rule.networks().isEmpty()
                        || rule.networks().stream().anyMatch(network -> network.contains(address)));
    }

    private static @Nullable Grant covering(List<Grant> grants, boolean allows, AccessRequest request, String name) {
        for (Grant grant : grants) {
            for (Permission permission :
                    grant.rule().allows() == allows ? grant.permissions() : List.<Permission>of()) {
                Names names = resources(permission, allows, request);
                if (names != null && names.match(name)) {
                    return grant;
                }
            }
        }
        return null;
    }

    /** Null unless the permission is about this operation and type. */
    private static @Nullable Names resources(Permission permission, boolean allows, AccessRequest request) {
        List<Operation> operations =
                allows ? request.operation().allowedBy() : request.operation().deniedBy();
        return Collections.disjoint(permission.operations(), operations)
                ? null
                : permission.resources().get(request.resourceType());
    }

    /** One that allows a name or pattern that no denial and no fence covers. */
    private @Nullable Grant allowingAny(List<Grant> grants, AccessRequest request) {
        List<Grant> denials =
                grants.stream().filter(grant -> !grant.rule().allows()).toList();
        return grants.stream()
                .filter(grant -> grant.rule().allows()
                        && grant.permissions().stream()
                                .map(permission -> resources(permission, true, request))
                                .filter(Objects::nonNull)
                                .anyMatch(names -> names.texts().stream()
                                        .anyMatch(text -> covering(denials, false, request, text) == null
                                                && fenceAround(request, text) == null)))
                .findFirst()
                .orElse(null);
    }

    private @Nullable Decision fenced(AccessRequest request) {
        if (policy.fences().isEmpty()) {
            return null;
        }
        if (WAYS_ROUND_A_FENCE.contains(request.operation())) {
            return Decision.deny("the policy has a fence, which leaves " + request.operation() + " to super.users");
        }
        return fenceAround(request, request.resource().orElse("*"));
    }

    private @Nullable Decision fenceAround(AccessRequest request, String topic) {
        if (request.resourceType().equals(ResourceType.TOPIC) && FENCED.contains(request.operation())) {
            for (Map.Entry<String, Fence> fence : policy.fences().entrySet()) {
                if (fence.getValue().topics().match(topic)
                        && !includes(fence.getValue().except(), request.principal())) {
                    return Decision.deny("fence \"" + fence.getKey() + "\" on line "
                            + fence.getValue().line());
                }
            }
        }
        return null;
    }

    private boolean includes(Audience audience, String principal) {
        return audience.principals().match(principal)
                || audience.groups().stream()
                        .anyMatch(group ->
                                requireNonNull(policy.groups().get(group)).match(principal));
    }
}
