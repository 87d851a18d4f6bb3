package io.corvid.registry.model;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;

/** The part of a {@link Catalog} that says where mirrors have put the schemas of other clusters. */
public final class Mirrors {
    private final Set<String> contexts = new ConcurrentSkipListSet<>();
    private final Map<String, Map<Integer, String>> contextsByTopic = new ConcurrentHashMap<>();
    private final NavigableMap<Integer, Change.OfSpareIds> spare = new ConcurrentSkipListMap<>();

    void apply(Change.OfMirror change) {
        if (change instanceof Change.OfMirroredId of) {
            contexts.add(of.context());
            contextsByTopic
                    .computeIfAbsent(of.topic(), topic -> new ConcurrentSkipListMap<>())
                    .put(of.id(), of.context());
        } else if (change instanceof Change.OfSpareIds of) {
            spare.put(of.first(), of);
        }
    }

    /** The contexts that hold what collided with the default one. */
    public List<String> contexts() {
        return List.copyOf(contexts);
    }

    public boolean owns(String context) {
        return contexts.contains(context);
    }

    /** The ids that, in this topic's records, are not the default context's. */
    public Map<Integer, String> contextsOf(String topic) {
        return contextsByTopic.getOrDefault(topic, Map.of());
    }

    public String contextOf(String topic, int id) {
        return contextsOf(topic).getOrDefault(id, Subject.DEFAULT_CONTEXT);
    }

    /** The stretch around an id of the default context that this registry has never given out by itself. */
    public Optional<Change.OfSpareIds> spareAround(int id) {
        return Optional.ofNullable(spare.floorEntry(id))
                .map(Map.Entry::getValue)
                .filter(ids -> id <= ids.last());
    }
}
