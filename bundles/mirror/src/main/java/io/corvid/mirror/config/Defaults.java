package io.corvid.mirror.config;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.mirror.DefaultConfigPropertyFilter;

/** Where Corvid's defaults differ from MirrorMaker's. docs/mirror.md gives the reasons. The file always wins. */
public final class Defaults {
    private static final String LARGEST_RECORD = Integer.toString(64 << 20);

    private static final Map<String, String> WORKER = Map.of(
            "producer.max.request.size", LARGEST_RECORD,
            "producer.buffer.memory", LARGEST_RECORD,
            "producer.batch.size", "131072",
            "offset.flush.interval.ms", "5000",
            "offset.storage.partitions", "1",
            "status.storage.partitions", "1",
            "scheduled.rebalance.max.delay.ms", "15000");

    /** More than one request in flight keeps the order only with idempotence. */
    private static final Map<String, String> PIPELINING =
            Map.of("producer.enable.idempotence", "true", "producer.max.in.flight.requests.per.connection", "5");

    private static final Map<String, String> CONNECTORS = Map.of(
            "consumer.isolation.level", "read_committed",
            "consumer.max.poll.records", "2000",
            "consumer.poll.timeout.ms", "250",
            "refresh.topics.interval.seconds", "5",
            "offset-syncs.topic.location", "target",
            "config.properties.exclude",
                    DefaultConfigPropertyFilter.CONFIG_PROPERTIES_EXCLUDE_DEFAULT
                            + ", message.timestamp.before.max.ms, remote[.].*, local[.]retention[.].*");

    private Defaults() {}

    static Map<String, String> forWorker(Map<String, String> settings, Map<String, String> connector) {
        boolean ownChoice = List.of("enable.idempotence", "acks", "max.in.flight.requests.per.connection").stream()
                .anyMatch(key ->
                        settings.containsKey("producer." + key) || connector.containsKey("producer.override." + key));
        return under(under(settings, WORKER), ownChoice ? Map.of() : PIPELINING);
    }

    static Map<String, String> forConnector(Map<String, String> settings) {
        return under(settings, CONNECTORS);
    }

    /** For the topics that a worker or a connector makes on the target. */
    public static Map<String, String> withReplicas(Map<String, String> settings, short replicas) {
        List<String> topics = settings.containsKey("connector.class")
                ? List.of("", "checkpoints.topic.", "heartbeats.topic.")
                : List.of("offset.storage.", "config.storage.", "status.storage.");
        Map<String, String> all = new HashMap<>(settings);
        topics.forEach(topic -> all.putIfAbsent(topic + "replication.factor", Short.toString(replicas)));
        // Kafka refuses any setting of offset syncs where they are switched off.
        if ("false".equals(all.get("emit.offset-syncs.enabled"))) {
            all.remove("offset-syncs.topic.location");
        } else if ("target".equals(all.get("offset-syncs.topic.location"))) {
            all.putIfAbsent("offset-syncs.topic.replication.factor", Short.toString(replicas));
        }
        return all;
    }

    private static Map<String, String> under(Map<String, String> settings, Map<String, String> defaults) {
        Map<String, String> all = new HashMap<>(defaults);
        all.putAll(settings);
        return all;
    }
}
