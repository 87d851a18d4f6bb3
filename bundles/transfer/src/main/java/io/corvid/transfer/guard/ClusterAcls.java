package io.corvid.transfer.guard;

import static java.util.Comparator.comparing;

import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import java.io.IOException;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.SecurityDisabledException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;

/** A cluster's ACLs. */
public record ClusterAcls(Cluster cluster) {
    /** A controller takes 10,000 changes in a request. */
    private static final int BATCH = 1000;

    /** Nothing if the cluster keeps none. */
    public Optional<Set<AclBinding>> read() throws IOException {
        try {
            return Optional.of(Set.copyOf(cluster.ask(
                    "list ACLs",
                    admin -> admin.describeAcls(AclBindingFilter.ANY).values())));
        } catch (ClusterException e) {
            if (e.is(SecurityDisabledException.class)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public void create(Set<AclBinding> acls) throws IOException {
        for (List<AclBinding> batch : batches(acls, AclPermissionType.DENY)) {
            cluster.ask("create ACLs", admin -> admin.createAcls(batch).all());
        }
    }

    public void delete(Set<AclBinding> acls) throws IOException {
        for (List<AclBinding> batch : batches(acls, AclPermissionType.ALLOW)) {
            List<AclBindingFilter> filters =
                    batch.stream().map(AclBinding::toFilter).toList();
            cluster.ask("delete ACLs", admin -> admin.deleteAcls(filters).all());
        }
    }

    /** In an order that never allows what neither the old nor the new ACLs do. */
    private static List<List<AclBinding>> batches(Set<AclBinding> acls, AclPermissionType first) {
        List<AclBinding> all = acls.stream()
                .sorted(comparing(acl -> acl.entry().permissionType() != first))
                .toList();
        return IntStream.iterate(0, from -> from < all.size(), from -> from + BATCH)
                .mapToObj(from -> all.subList(from, Math.min(all.size(), from + BATCH)))
                .toList();
    }

    /** Those of the names to which an ACL of this pattern applies. */
    public static Stream<String> matching(ResourcePattern pattern, NavigableSet<String> names) {
        if (pattern.patternType() == PatternType.PREFIXED) {
            return names.tailSet(pattern.name()).stream().takeWhile(name -> name.startsWith(pattern.name()));
        }
        return pattern.name().equals(ResourcePattern.WILDCARD_RESOURCE)
                ? names.stream()
                : Stream.of(pattern.name()).filter(names::contains);
    }
}
