package io.corvid.mirror.guard;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.corvid.mirror.cluster.Changes;
import io.corvid.mirror.cluster.Cluster;
import io.corvid.mirror.cluster.ClusterException;
import io.corvid.mirror.cluster.Entries;
import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.cluster.Shelf;
import io.corvid.mirror.config.FlowSettings;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.errors.SecurityDisabledException;

/** Carries out an {@link AclPlan}. It deletes only what it has made itself. */
record AclSync(Route route) {
    static final String WITHHELD = "ACL that a failover will grant";

    /** A controller takes 10,000 changes in a request. */
    private static final int BATCH = 1000;

    /** Returns what differs afterwards. */
    List<String> run(Round round) throws IOException {
        FlowSettings flow = route.settings();
        Optional<Set<AclBinding>> found = aclsOf(route.source());
        if (found.isEmpty()) {
            return List.of();
        }
        // Else two opposite flows would keep each other's copies alive after the original was revoked.
        Set<AclBinding> source = without(found.get(), on(AclEntry.MADE, route.readOpposite()));
        Optional<Set<AclBinding>> present = aclsOf(route.target());
        if (present.isEmpty()) {
            return source.isEmpty()
                    ? List.of()
                    : List.of("ACLs: " + flow.target() + " keeps none, and " + flow.source() + " has " + source.size()
                            + ". Run 'corvid feature install acl' on its nodes.");
        }
        Set<AclBinding> target = present.get();
        AclPlan.Scope scope =
                new AclPlan.Scope(round.topics(), round.groups(), flow.stock()::mirrorsTopic, flow::targetTopic);
        AclPlan plan = AclPlan.of(source, target, scope, round.failedOver());
        Set<AclBinding> made = on(AclEntry.MADE, round.entries());
        Set<AclBinding> lacking = without(plan.wanted(), target);
        Set<AclBinding> unwanted = without(made, plan.wanted());
        Set<AclBinding> revoked = round.failedOver() ? Set.of() : unwanted;
        // What the target's operators have deleted since stays deleted.
        Set<AclBinding> granted = without(made, on(AclEntry.WITHHELD, round.entries()));

        create(round.failedOver() ? without(lacking, granted) : lacking, round.entries());
        for (List<AclBinding> batch : batches(revoked, AclPermissionType.ALLOW)) {
            List<AclBindingFilter> filters =
                    batch.stream().map(AclBinding::toFilter).toList();
            route.target().ask("delete ACLs", admin -> admin.deleteAcls(filters).all());
        }
        Changes changes = new Changes(round.entries()).replace(AclEntry.WITHHELD, byKey(plan.withheld()));
        byKey(revoked).keySet().forEach(key -> changes.remove(AclEntry.MADE, key));
        route.journal().write(changes);

        return Stream.of(
                        lines("ACL only on " + flow.source(), plan.missing()),
                        lines("ACL only on " + flow.target(), plan.surplus(without(target, made), source, scope)),
                        lines(
                                "ACL that stays since the failover",
                                without(unwanted, revoked).stream()
                                        .filter(target::contains)
                                        .toList()),
                        lines(WITHHELD, plan.withheld()))
                .flatMap(lines -> lines)
                .toList();
    }

    /** Needs no source. Returns what it has granted, or would. */
    List<String> grantWithheld(Entries entries, boolean dryRun) throws IOException {
        Set<AclBinding> withheld = on(AclEntry.WITHHELD, entries);
        if (!dryRun) {
            create(withheld, entries);
            route.journal().write(new Changes(entries).replace(AclEntry.WITHHELD, Map.of()));
        }
        return lines("ACL", withheld).toList();
    }

    /** They are noted first: one that was made and not noted could never be revoked. */
    private void create(Set<AclBinding> acls, Entries entries) throws IOException {
        Changes changes = new Changes(entries);
        byKey(acls).forEach((key, acl) -> changes.put(AclEntry.MADE, key, acl));
        route.journal().write(changes);
        for (List<AclBinding> batch : batches(acls, AclPermissionType.DENY)) {
            route.target().ask("create ACLs", admin -> admin.createAcls(batch).all());
        }
    }

    /** In an order that never allows what neither the old nor the new ACLs do. */
    private static List<List<AclBinding>> batches(Set<AclBinding> acls, AclPermissionType first) {
        List<AclBinding> all = acls.stream()
                .sorted(Comparator.comparing(acl -> acl.entry().permissionType() != first))
                .toList();
        return IntStream.iterate(0, from -> from < all.size(), from -> from + BATCH)
                .mapToObj(from -> all.subList(from, Math.min(from + BATCH, all.size())))
                .toList();
    }

    /** Nothing if the cluster has no authorizer that keeps them. */
    private static Optional<Set<AclBinding>> aclsOf(Cluster cluster) throws IOException {
        try {
            return Optional.of(new HashSet<>(cluster.ask(
                    "list ACLs",
                    admin -> admin.describeAcls(AclBindingFilter.ANY).values())));
        } catch (ClusterException e) {
            if (e.is(SecurityDisabledException.class)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static Set<AclBinding> on(Shelf<AclEntry> shelf, Entries entries) {
        return entries.all(shelf).values().stream().map(AclEntry::binding).collect(toSet());
    }

    private static Set<AclBinding> without(Set<AclBinding> all, Set<AclBinding> some) {
        return all.stream().filter(acl -> !some.contains(acl)).collect(toSet());
    }

    private static Map<String, AclEntry> byKey(Set<AclBinding> acls) {
        return acls.stream().map(AclEntry::of).collect(toMap(AclEntry::key, acl -> acl));
    }

    private static Stream<String> lines(String heading, Collection<AclBinding> acls) {
        return acls.stream()
                .map(acl -> heading + ": " + AclEntry.of(acl).describe())
                .sorted();
    }
}
