package io.corvid.s3.archive.restore;

import static java.util.Objects.requireNonNull;

import io.corvid.transfer.guard.AclEntry;
import io.corvid.transfer.guard.ClusterAcls;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;

/** Decides which of an archive's ACLs come back. Unless all are asked for, none reaches beyond what is restored. */
final class AclChoice {
    /**
     * One kind of resource.
     *
     * @param restored the new names by the old
     * @param others what else the target has
     */
    record Names(NavigableMap<String, String> restored, NavigableSet<String> others) {}

    private AclChoice() {}

    static Set<AclBinding> of(List<AclEntry> archived, Request.Acls wanted, Names topics, Names groups) {
        Set<AclBinding> chosen = new HashSet<>();
        for (AclEntry entry : wanted == Request.Acls.NONE ? List.<AclEntry>of() : archived) {
            AclBinding acl = entry.binding();
            if (wanted == Request.Acls.ALL) {
                chosen.add(acl);
            }
            switch (acl.pattern().resourceType()) {
                case TOPIC -> narrowed(acl, topics, wanted).forEach(chosen::add);
                case GROUP -> narrowed(acl, groups, wanted).forEach(chosen::add);
                default -> {
                    // Rights on the cluster, and on transactional ids, belong to no topic.
                }
            }
        }
        return chosen;
    }

    /** A pattern stays one if it has nothing else on the target, and is otherwise written out for each name. */
    private static Stream<AclBinding> narrowed(AclBinding acl, Names names, Request.Acls wanted) {
        ResourcePattern pattern = acl.pattern();
        boolean fits = wanted == Request.Acls.ALL
                || ClusterAcls.matching(pattern, names.others()).findAny().isEmpty();
        return ClusterAcls.matching(pattern, names.restored().navigableKeySet()).map(old -> {
            String name = requireNonNull(names.restored().get(old));
            return fits && name.equals(old) ? acl : on(name, acl);
        });
    }

    /** The same right on one resource alone. */
    static AclBinding on(String name, AclBinding acl) {
        return new AclBinding(
                new ResourcePattern(acl.pattern().resourceType(), name, PatternType.LITERAL), acl.entry());
    }
}
