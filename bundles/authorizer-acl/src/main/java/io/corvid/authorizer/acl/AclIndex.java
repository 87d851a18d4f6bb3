package io.corvid.authorizer.acl;

import static java.util.stream.Collectors.groupingBy;

import io.corvid.api.access.AccessRequest;
import io.corvid.api.access.Decision;
import io.corvid.api.access.Decision.Verdict;
import io.corvid.api.access.ResourceType;
import io.corvid.api.cluster.Acl;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Kafka's documented rules over a fixed set of ACLs. Where Kafka denies for want of an ACL that allows, this abstains,
 * which leaves other authorizers their say. It is immutable.
 */
public final class AclIndex {
    private static final TypeIndex NO_ACLS = new TypeIndex(List.of());
    private static final Decision UNGUARDED =
            Decision.allow("the resource has no ACL, and allow.everyone.if.no.acl.found is true");

    private final Map<ResourceType, TypeIndex> byType = new HashMap<>();
    private final boolean allowEveryone;

    public AclIndex(List<Acl> acls, boolean allowEveryone) {
        acls.stream()
                .collect(groupingBy(Acl::resourceType))
                .forEach((type, ofType) -> byType.put(type, new TypeIndex(ofType)));
        this.allowEveryone = allowEveryone;
    }

    public Decision decide(AccessRequest request) {
        if (request.resourceType().followsTopics()) {
            return decide(onTopic(request));
        }
        TypeIndex index = byType.getOrDefault(request.resourceType(), NO_ACLS);
        String name = request.resource().orElse(null);
        Acl acl = name == null ? index.decidingAny(request) : index.deciding(request, name);
        if (acl != null) {
            return Decision.of(acl.allows() ? Verdict.ALLOW : Verdict.DENY, () -> describe(acl));
        }
        return allowEveryone && !(name == null ? index.coversEveryName() : index.covers(name))
                ? UNGUARDED
                : Decision.ABSTAIN;
    }

    private static AccessRequest onTopic(AccessRequest asked) {
        return asked.resource()
                .map(name -> AccessRequest.of(
                        asked.principal(),
                        asked.address(),
                        asked.operation(),
                        ResourceType.TOPIC,
                        asked.resourceType().topicOf(name)))
                .orElseGet(() ->
                        AccessRequest.ofAny(asked.principal(), asked.address(), asked.operation(), ResourceType.TOPIC));
    }

    private static String describe(Acl acl) {
        return "ACL " + (acl.allows() ? "ALLOW " : "DENY ") + acl.principal() + " from " + acl.host() + " "
                + acl.operation() + " on " + acl.resourceType() + (acl.isPrefix() ? " PREFIXED " : " LITERAL ")
                + acl.resource();
    }
}
