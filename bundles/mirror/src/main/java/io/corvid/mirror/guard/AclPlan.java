package io.corvid.mirror.guard;

import static io.corvid.transfer.guard.ClusterAcls.matching;
import static org.apache.kafka.common.resource.PatternType.LITERAL;
import static org.apache.kafka.common.resource.PatternType.PREFIXED;
import static org.apache.kafka.common.resource.ResourcePattern.WILDCARD_RESOURCE;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;

/**
 * What a source's ACLs come to on the target. None reaches beyond what is mirrored.
 *
 * @param wanted to exist now
 * @param withheld rights to write, which a failover grants
 * @param missing the source's that do not cross, and that the target lacks
 */
record AclPlan(Set<AclBinding> wanted, Set<AclBinding> withheld, List<AclBinding> missing) {

    /**
     * What is mirrored.
     *
     * @param wouldMirror whether a topic of this name is, or will be once it exists
     */
    record Scope(
            NavigableSet<String> topics,
            NavigableSet<String> groups,
            Predicate<String> wouldMirror,
            UnaryOperator<String> naming) {

        /** What stands before every mirrored topic's name on the target, or an empty text. */
        String prefix() {
            String sample = naming.apply("topic");
            return sample.endsWith("topic") ? sample.substring(0, sample.length() - "topic".length()) : "";
        }
    }

    static AclPlan of(Set<AclBinding> source, Set<AclBinding> target, Scope scope, boolean failedOver) {
        AclPlan plan = new AclPlan(new HashSet<>(), new HashSet<>(), new ArrayList<>());
        for (AclBinding acl : source) {
            if (!plan.add(acl, scope, failedOver) && !target.contains(acl)) {
                plan.missing.add(acl);
            }
        }
        plan.withheld.removeAll(target);
        return plan;
    }

    /** Returns whether that is all there is to it. */
    private boolean add(AclBinding acl, Scope scope, boolean failedOver) {
        ResourcePattern pattern = acl.pattern();
        if (pattern.resourceType() == ResourceType.GROUP) {
            List<String> groups = matching(pattern, scope.groups()).toList();
            groups.forEach(group ->
                    wanted.add(new AclBinding(new ResourcePattern(ResourceType.GROUP, group, LITERAL), acl.entry())));
            return !groups.isEmpty();
        }
        // Subjects and connectors follow the ACLs of names that no topic can have.
        if (pattern.resourceType() != ResourceType.TOPIC || pattern.name().contains(":")) {
            return false;
        }
        List<ResourcePattern> mirrors = mirrorsOf(pattern, scope);
        AccessControlEntry reading = withoutWriting(acl.entry());
        mirrors.forEach(mirror -> wanted.add(new AclBinding(mirror, reading)));
        if (reading.equals(acl.entry()) || mirrors.isEmpty()) {
            return true;
        }
        // Where names differ, writers go to the target's own topics, and never to the mirrors.
        boolean sameNames = scope.naming().apply("topic").equals("topic");
        if (sameNames) {
            mirrors.forEach(mirror -> (failedOver ? wanted : withheld).add(new AclBinding(mirror, acl.entry())));
        }
        return sameNames;
    }

    private static List<ResourcePattern> mirrorsOf(ResourcePattern pattern, Scope scope) {
        String name = pattern.name();
        boolean isOne = pattern.patternType() == LITERAL && !name.equals(WILDCARD_RESOURCE);
        Stream<String> topics = isOne ? Stream.of(name).filter(scope.wouldMirror()) : matching(pattern, scope.topics());
        if (isOne || scope.prefix().isEmpty()) {
            return topics.map(topic -> new ResourcePattern(
                            ResourceType.TOPIC, scope.naming().apply(topic), LITERAL))
                    .toList();
        }
        String prefix = scope.prefix() + (pattern.patternType() == PREFIXED ? name : "");
        return topics.limit(1)
                .map(any -> new ResourcePattern(ResourceType.TOPIC, prefix, PREFIXED))
                .toList();
    }

    /** Something stays of a right to write: a topic with no ACL may be open to all. */
    private static AccessControlEntry withoutWriting(AccessControlEntry entry) {
        AclOperation operation = switch (entry.operation()) {
            case ALL -> AclOperation.READ;
            case WRITE -> AclOperation.DESCRIBE;
            default -> entry.operation();
        };
        return entry.permissionType() == AclPermissionType.ALLOW
                ? new AccessControlEntry(entry.principal(), entry.host(), operation, AclPermissionType.ALLOW)
                : entry;
    }

    /** Of the target's own ACLs, those on what is mirrored that nothing on the source accounts for. */
    List<AclBinding> surplus(Set<AclBinding> own, Set<AclBinding> source, Scope scope) {
        NavigableSet<String> mirrors =
                new TreeSet<>(scope.topics().stream().map(scope.naming()).toList());
        return own.stream()
                .filter(acl -> !wanted.contains(acl) && !source.contains(acl))
                .filter(acl -> switch (acl.pattern().resourceType()) {
                    case TOPIC -> matching(acl.pattern(), mirrors).findAny().isPresent();
                    case GROUP ->
                        matching(acl.pattern(), scope.groups()).findAny().isPresent();
                    default -> false;
                })
                .toList();
    }
}
