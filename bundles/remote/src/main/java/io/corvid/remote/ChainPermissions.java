package io.corvid.remote;

import io.corvid.api.access.AccessControl;
import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Chain;
import io.corvid.api.access.Operation;
import io.corvid.api.access.Permissions;
import io.corvid.api.access.ResourceType;
import io.corvid.api.access.Ruling;
import io.corvid.api.access.UndecidedException;
import io.corvid.credentials.node.OwnRules;
import io.corvid.credentials.node.Privileged;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Decides as a broker's listeners would, with this node's authorizers and settings. */
record ChainPermissions(AccessControl access, Privileged privileged, BooleanSupplier haveFreshAcls)
        implements Permissions {
    @Override
    public List<Ruling> decide(
            String principal, InetAddress address, Operation operation, ResourceType type, List<String> resources)
            throws UndecidedException {
        List<AccessRequest> requests = resources.stream()
                .map(name -> AccessRequest.of(principal, address, operation, type, name))
                .toList();
        try (Chain chain = access.hold()) {
            if (chain.names().isEmpty()) {
                return Collections.nCopies(requests.size(), OwnRules.OPEN);
            }
            List<Ruling> rulings = privileged.superUsers().contains(principal)
                    ? Collections.nCopies(requests.size(), OwnRules.SUPER_USER)
                    : ask(chain, requests);
            boolean isNode = privileged.nodes().contains(principal);
            return IntStream.range(0, resources.size())
                    .mapToObj(i ->
                            !isNode && OwnRules.isForNodesOnly(operation, type, resources.get(i), OwnRules::isInternal)
                                    ? OwnRules.INTERNAL
                                    : rulings.get(i))
                    .toList();
        }
    }

    /** Stale ACLs are withdrawn too, but only when the call that was to renew them has ended. */
    private List<Ruling> ask(Chain chain, List<AccessRequest> requests) throws UndecidedException {
        if (chain.names().contains(OwnRules.ACL_AUTHORIZER) && !haveFreshAcls.getAsBoolean()) {
            throw new UndecidedException("The cluster's ACLs cannot be read");
        }
        if (requests.stream().anyMatch(request -> request.operation().equals(Operation.ALTER_LOGINS))) {
            return chain.decide(requests, Set.of(OwnRules.ACL_AUTHORIZER)).stream()
                    .map(ruling -> ruling.denies() ? ruling : OwnRules.NO_VETO)
                    .toList();
        }
        return chain.decide(requests, Set.of());
    }
}
