package io.corvid.mirror.cluster;

import static java.util.stream.Collectors.toSet;

import io.corvid.mirror.config.FlowSettings;
import io.corvid.mirror.position.Trail;
import io.corvid.mirror.position.Trails;
import io.corvid.transfer.cluster.Cluster;
import io.corvid.transfer.cluster.ClusterException;
import io.corvid.transfer.cluster.Topics;
import io.corvid.transfer.journal.Entries;
import io.corvid.transfer.journal.Journal;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.connect.runtime.isolation.LoaderSwap;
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
        Cluster source = cluster(
                flow.source(), plugins, flow.stock()::sourceAdmin, flow.stock().sourceClient());
        Cluster target = cluster(
                flow.target(), plugins, flow.stock()::targetAdmin, flow.stock().targetClient());
        return new Route(
                flow,
                source,
                target,
                new Journal(target, flow.journalOf(flow.source())),
                new Journal(source, flow.journalOf(flow.target())));
    }

    private static Cluster cluster(
            String alias, Plugins plugins, Supplier<Admin> admins, Map<String, Object> connection) {
        Cluster.Clients clients = new Cluster.Clients() {
            @Override
            public <T> T make(Function<Map<String, Object>, T> factory) {
                try (LoaderSwap swap = plugins.withClassLoader(plugins.delegatingLoader())) {
                    return factory.apply(new HashMap<>(connection));
                }
            }
        };
        Cluster.Caller mirror =
                new Cluster.Caller("the mirror", alias + ".ssl.* and " + alias + ".sasl.*", "docs/mirror.md");
        return new Cluster(alias, mirror, clients, unused -> admins.get());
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
