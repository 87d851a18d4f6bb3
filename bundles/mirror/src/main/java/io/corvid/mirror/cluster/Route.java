package io.corvid.mirror.cluster;

import static java.util.stream.Collectors.toSet;

import io.corvid.mirror.config.FlowSettings;
import io.corvid.mirror.position.Trail;
import io.corvid.mirror.position.Trails;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.connect.runtime.isolation.Plugins;

/**
 * What all parts of a flow work with.
 *
 * @param oppositeJournal that of the flow the other way, which lies on this one's source
 */
public record Route(FlowSettings settings, Cluster source, Cluster target, Journal journal, Journal oppositeJournal)
        implements AutoCloseable {

    /** Nothing connects yet. */
    public static Route of(FlowSettings flow, Plugins plugins) {
        Cluster source = new Cluster(
                flow.source(), plugins, flow.stock()::sourceAdmin, flow.stock().sourceClient());
        Cluster target = new Cluster(
                flow.target(), plugins, flow.stock()::targetAdmin, flow.stock().targetClient());
        return new Route(
                flow,
                source,
                target,
                new Journal(target, flow.journalOf(flow.source())),
                new Journal(source, flow.journalOf(flow.target())));
    }

    public Trails trails(Entries entries) {
        return new Trails(Shelves.trails(entries), settings::targetTopic);
    }

    /** A mirror that only ever reads the source may have no right to such a topic there. */
    public Entries readOpposite() throws IOException {
        try {
            return oppositeJournal.read();
        } catch (ClusterException e) {
            if (e.is(AuthorizationException.class)) {
                return Entries.EMPTY;
            }
            throw e;
        }
    }

    /** Those whose topic is still the one on the target, which may have been built anew. */
    public Map<TopicPartition, Trail> oppositeTrails(Entries opposite) throws IOException {
        Map<TopicPartition, Trail> trails = new HashMap<>(Shelves.trails(opposite));
        Map<String, String> ids = new Topics(target)
                .ids(trails.keySet().stream().map(TopicPartition::topic).collect(toSet()));
        trails.entrySet()
                .removeIf(each ->
                        !each.getValue().topicId().equals(ids.get(each.getKey().topic())));
        return trails;
    }

    @Override
    public void close() {
        source.close();
        target.close();
        journal.close();
        oppositeJournal.close();
    }
}
