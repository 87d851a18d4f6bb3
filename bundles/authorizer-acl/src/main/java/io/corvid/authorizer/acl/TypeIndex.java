package io.corvid.authorizer.acl;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Operation;
import io.corvid.api.cluster.Acl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ACLs of one type of resource. It is immutable. */
final class TypeIndex {
    private record Grantee(String principal, String host, Operation operation) {}

    private final Map<String, Scope> literals = new HashMap<>();
    private final Map<Grantee, List<Acl>> allows = new HashMap<>();
    private final Prefixes prefixes;
    private final @Nullable Scope wildcard;

    TypeIndex(List<Acl> acls) {
        Map<String, Scope> prefixed = new HashMap<>();
        for (Acl acl : acls) {
            (acl.isPrefix() ? prefixed : literals)
                    .computeIfAbsent(acl.resource(), Scope::new)
                    .add(acl);
            if (acl.allows()) {
                allows.computeIfAbsent(
                                new Grantee(acl.principal(), acl.host(), acl.operation()), unused -> new ArrayList<>(2))
                        .add(acl);
            }
        }
        prefixes = new Prefixes(prefixed.values());
        wildcard = literals.remove(Scope.ANY);
    }

    /** The ACL that decides on this name, if any does. */
    @Nullable
    Acl deciding(AccessRequest request, String name) {
        Scope literal = literals.get(name);
        return decidingBelow(request, name, literal == null ? null : literal.strongest(request, null));
    }

    /** Among those on every name that starts with this. */
    private @Nullable Acl decidingBelow(AccessRequest request, String prefix, @Nullable Acl found) {
        Acl strongest = found;
        for (int at = prefixes.longest(prefix); at != Prefixes.NONE; at = prefixes.shorter(at)) {
            strongest = prefixes.at(at).strongest(request, strongest);
        }
        return wildcard == null ? strongest : wildcard.strongest(request, strongest);
    }

    /** Whether any ACL is on this name, for whomever. */
    boolean covers(String name) {
        return wildcard != null || literals.containsKey(name) || prefixes.longest(name) != Prefixes.NONE;
    }

    boolean coversEveryName() {
        return wildcard != null;
    }

    /** An ACL that denies every name, or else one that allows a name that none denies. */
    @Nullable
    Acl decidingAny(AccessRequest request) {
        Acl onEveryName = wildcard == null ? null : wildcard.strongest(request, null);
        if (onEveryName != null) {
            return onEveryName;
        }
        for (String principal : List.of(request.principal(), Scope.EVERYONE)) {
            for (String host : List.of(Scope.ANY, request.address().getHostAddress())) {
                for (Operation operation : request.operation().allowedBy()) {
                    Acl allow =
                            undenied(request, allows.getOrDefault(new Grantee(principal, host, operation), List.of()));
                    if (allow != null) {
                        return allow;
                    }
                }
            }
        }
        return null;
    }

    private @Nullable Acl undenied(AccessRequest request, List<Acl> candidates) {
        for (Acl allow : candidates) {
            Acl strongest = allow.isPrefix()
                    ? decidingBelow(request, allow.resource(), allow)
                    : deciding(request, allow.resource());
            if (strongest != null && strongest.allows()) {
                return allow;
            }
        }
        return null;
    }
}
