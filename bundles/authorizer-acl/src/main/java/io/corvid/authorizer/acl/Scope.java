package io.corvid.authorizer.acl;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Operation;
import io.corvid.api.cluster.Acl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ACLs on one name or prefix, by principal. It is not changed once its index is built. */
final class Scope {
    static final String EVERYONE = "User:*";
    static final String ANY = "*";

    private final String text;
    private final Map<String, List<Acl>> byPrincipal = new HashMap<>(2);

    Scope(String text) {
        this.text = text;
    }

    String text() {
        return text;
    }

    void add(Acl acl) {
        byPrincipal
                .computeIfAbsent(acl.principal(), unused -> new ArrayList<>(2))
                .add(acl);
    }

    /** Returns the stronger of {@code found} and what applies here: a deny, or else an allow. */
    @Nullable
    Acl strongest(AccessRequest request, @Nullable Acl found) {
        return strongest(
                byPrincipal.get(EVERYONE), request, strongest(byPrincipal.get(request.principal()), request, found));
    }

    private static @Nullable Acl strongest(@Nullable List<Acl> acls, AccessRequest request, @Nullable Acl found) {
        if (acls == null || (found != null && !found.allows())) {
            return found;
        }
        Acl strongest = found;
        for (Acl acl : acls) {
            if ((strongest == null || !acl.allows()) && applies(acl, request)) {
                if (!acl.allows()) {
                    return acl;
                }
                strongest = acl;
            }
        }
        return strongest;
    }

    private static boolean applies(Acl acl, AccessRequest request) {
        Operation asked = request.operation();
        return (acl.allows() ? asked.allowedBy() : asked.deniedBy()).contains(acl.operation())
                && (acl.host().equals(ANY)
                        || acl.host().equals(request.address().getHostAddress()));
    }
}
