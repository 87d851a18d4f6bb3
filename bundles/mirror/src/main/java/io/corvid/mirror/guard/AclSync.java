package io.corvid.mirror.guard;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.config.FlowSettings;
import io.corvid.transfer.guard.AclEntry;
import io.corvid.transfer.guard.ClusterAcls;
import io.corvid.transfer.journal.Changes;
import io.corvid.transfer.journal.Entries;
import io.corvid.transfer.journal.Shelf;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclBinding;

/** Carries out an {@link AclPlan}. It deletes only what it has made itself. */
record AclSync(Route route) {
    static final String WITHHELD = "ACL that a failover will grant";

    /** Returns what differs afterwards. */
    List<String> run(Round round) throws IOException {
        FlowSettings flow = route.settings();
        Optional<Set<AclBinding>> found = new ClusterAcls(route.source()).read();
        if (found.isEmpty()) {
            return List.of();
        }
        // Else two opposite flows would keep each other's copies alive after the original was revoked.
        Set<AclBinding> source = without(found.get(), on(Shelves.MADE_ACLS, route.readOpposite()));
        Optional<Set<AclBinding>> present = new ClusterAcls(route.target()).read();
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
        Set<AclBinding> made = on(Shelves.MADE_ACLS, round.entries());
        Set<AclBinding> lacking = without(plan.wanted(), target);
        Set<AclBinding> unwanted = without(made, plan.wanted());
        Set<AclBinding> revoked = round.failedOver() ? Set.of() : unwanted;
        // What the target's operators have deleted since stays deleted.
        Set<AclBinding> granted = without(made, on(Shelves.WITHHELD_ACLS, round.entries()));

        create(round.failedOver() ? without(lacking, granted) : lacking, round.entries());
        new ClusterAcls(route.target()).delete(revoked);
        Changes changes = new Changes(round.entries()).replace(Shelves.WITHHELD_ACLS, byKey(plan.withheld()));
        byKey(revoked).keySet().forEach(key -> changes.remove(Shelves.MADE_ACLS, key));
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
        Set<AclBinding> withheld = on(Shelves.WITHHELD_ACLS, entries);
        if (!dryRun) {
            create(withheld, entries);
            route.journal().write(new Changes(entries).replace(Shelves.WITHHELD_ACLS, Map.of()));
        }
        return lines("ACL", withheld).toList();
    }

    /** They are noted first: one that was made and not noted could never be revoked. */
    private void create(Set<AclBinding> acls, Entries entries) throws IOException {
        Changes changes = new Changes(entries);
        byKey(acls).forEach((key, acl) -> changes.put(Shelves.MADE_ACLS, key, acl));
        route.journal().write(changes);
        new ClusterAcls(route.target()).create(acls);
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
