package io.corvid.s3.archive.restore;

import io.corvid.credentials.guards.Guards;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.Groups;
import io.corvid.transfer.cluster.Topics;
import io.corvid.transfer.guard.ClusterAcls;
import io.corvid.transfer.guard.ClusterGuards;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.common.acl.AclBinding;
import org.jspecify.annotations.Nullable;

/** Brings back what guards the topics: ACLs before their first record, and record policies after their last. */
record Guarding(Target target, Plan plan, Request request, Collection<String> warnings) {
    /** For these topics. Returns whether they now have their ACLs. */
    boolean restoreAcls(List<Plan.Topic> unguarded) throws IOException {
        if (request.acls() == Request.Acls.NONE || (unguarded.isEmpty() && request.acls() != Request.Acls.ALL)) {
            return false;
        }
        Cluster cluster = target.cluster();
        NavigableMap<String, String> topics = new TreeMap<>();
        NavigableMap<String, String> groups = new TreeMap<>();
        for (Plan.Topic topic : unguarded) {
            topics.put(topic.source().name(), topic.name());
            topic.source().groups().keySet().forEach(group -> groups.put(group, group));
        }
        NavigableSet<String> otherTopics = new TreeSet<>(new Topics(cluster).names());
        otherTopics.removeIf(name -> name.startsWith("__") || name.equals(ClusterGuards.USUAL_SCHEMAS));
        topics.values().forEach(otherTopics::remove);
        NavigableSet<String> otherGroups = new TreeSet<>(new Groups(cluster)
                .activity(new ListGroupsOptions(), name -> !name.startsWith("__") && !groups.containsKey(name))
                .keySet());
        Set<AclBinding> wanted = AclChoice.of(
                plan.survey().acls(),
                request.acls(),
                new AclChoice.Names(topics, otherTopics),
                new AclChoice.Names(groups, otherGroups));
        unguarded.forEach(topic ->
                topic.source().lastAcls().forEach(acl -> wanted.add(AclChoice.on(topic.name(), acl.binding()))));
        Optional<Set<AclBinding>> present = wanted.isEmpty() ? Optional.of(Set.of()) : new ClusterAcls(cluster).read();
        if (present.isEmpty()) {
            warnings.add("The archive has " + wanted.size() + " ACLs for this restore, and the cluster keeps none. Run "
                    + "'corvid feature install acl' on its nodes, and restore again.");
        } else {
            wanted.removeAll(present.get());
            new ClusterAcls(cluster).create(wanted);
        }
        return present.isPresent();
    }

    private Optional<Guards> guardsFor(List<Plan.Topic> topics) throws IOException {
        return topics.stream().anyMatch(topic -> topic.source().policies() != null)
                ? new ClusterGuards(target.cluster()).read()
                : Optional.empty();
    }

    /** A policy has checked only the records that came after it, and would refuse older ones. Any other stays. */
    void liftPolicies(List<Plan.Topic> topics) throws IOException {
        Map<String, String> present =
                guardsFor(topics).map(Guards::recordPolicies).orElse(Map.of());
        for (Plan.Topic topic : topics) {
            String archived = topic.source().policies();
            if (archived != null && archived.equals(present.get(topic.name()))) {
                warnings.add(
                        topic.name() + " is without its record policy " + archived + " until a restore of it is done.");
                assign(topic.name(), null);
            }
        }
    }

    void restorePolicies(List<Plan.Topic> topics) throws IOException {
        Optional<Guards> guards = guardsFor(topics);
        Map<String, String> present = guards.map(Guards::recordPolicies).orElse(Map.of());
        for (Plan.Topic topic : topics) {
            String archived = topic.source().policies();
            if (archived != null && !archived.equals(present.get(topic.name()))) {
                // Producers would wait for a policy that is missing.
                Optional<String> obstacle = Optional.ofNullable(present.get(topic.name()))
                        .map(own -> "it has its own, " + own)
                        .or(() -> ClusterGuards.namesIn(archived)
                                .filter(policy -> guards.filter(all -> all.hasRecordPolicy(policy))
                                        .isEmpty())
                                .findFirst()
                                .map(policy -> "the cluster lacks the feature or the plugin that brings " + policy));
                if (obstacle.isPresent()) {
                    warnings.add(
                            topic.name() + " did not get its record policy " + archived + ": " + obstacle.get() + ".");
                } else {
                    assign(topic.name(), archived);
                }
            }
        }
    }

    private void assign(String topic, @Nullable String policies) throws IOException {
        target.witness()
                .run(
                        List.of(ClusterGuards.assignment(topic, policies)),
                        () -> new ClusterGuards(target.cluster()).assign(topic, policies));
    }
}
