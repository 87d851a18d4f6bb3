package io.corvid.mirror.guard;

import static java.util.stream.Collectors.toCollection;

import io.corvid.mirror.cluster.Shelves;
import io.corvid.mirror.position.Survey;
import io.corvid.transfer.journal.Entries;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * What one pass over a flow's guards starts from.
 *
 * @param topics the source's that have a mirror, which outlives a topic that is deleted
 * @param groups those that read them
 * @param failedOver then the target is in use, and the source may be emptied or built anew. So what it adds still
 *     crosses, and nothing on the target is taken away or replaced
 */
record Round(
        Entries entries, Survey survey, NavigableSet<String> topics, NavigableSet<String> groups, boolean failedOver) {

    static Round of(Entries entries, Survey survey, Iterable<String> withTrails) {
        NavigableSet<String> topics = new TreeSet<>(survey.topics().keySet());
        withTrails.forEach(topics::add);
        NavigableSet<String> groups = survey.groups().entrySet().stream()
                .filter(group -> group.getValue().places().stream()
                        .anyMatch(place -> place.landing() != null || topics.contains(place.topic())))
                .map(Map.Entry::getKey)
                .collect(toCollection(TreeSet::new));
        return new Round(entries, survey, topics, groups, Shelves.hasFailedOver(entries, survey));
    }
}
