package io.corvid.mirror.config;

import java.util.Map;
import java.util.Optional;
import org.apache.kafka.connect.mirror.DefaultReplicationPolicy;
import org.apache.kafka.connect.mirror.ReplicationPolicy;
import org.apache.kafka.connect.mirror.StockFlow;

/**
 * One direction between two clusters.
 *
 * @param enabled otherwise it only writes heartbeats
 * @param opposite the flow the other way, if that is enabled
 */
public record FlowSettings(
        String source,
        String target,
        boolean enabled,
        StockFlow stock,
        Optional<StockFlow> opposite,
        FlowOptions options,
        WorkerSettings worker) {

    public static String name(String source, String target) {
        return source + "->" + target;
    }

    public String name() {
        return name(source, target);
    }

    public String targetTopic(String topic) {
        return naming().formatRemoteTopic(source, topic);
    }

    /** The name on the target of a source's topic that is named as if it came from there, or else an empty text. */
    public String originOnTarget(String topic) {
        String origin = naming().upstreamTopic(topic);
        return origin != null && naming().formatRemoteTopic(target, origin).equals(topic) ? origin : "";
    }

    public boolean keepsNames() {
        return targetTopic("topic").equals("topic");
    }

    /** Whether the two flows would copy the topic's records back and forth for ever. */
    public boolean loops(String topic) {
        return targetTopic(topic).equals(topic)
                && opposite.filter(flow -> flow.mirrorsTopic(topic)).isPresent();
    }

    /** Whether the opposite flow cannot tell this one's copies, and would copy them back under ever longer names. */
    boolean spirals() {
        return enabled
                && opposite.isPresent()
                && !keepsNames()
                && naming() instanceof DefaultReplicationPolicy
                && !source.equals(naming().topicSource(targetTopic("topic")));
    }

    /** Heartbeats are mirrored too, but no application misses them. */
    public boolean holdsData(String topic) {
        return !naming().isHeartbeatsTopic(topic);
    }

    /** It is named like offset syncs, which every replication policy keeps from being mirrored. */
    public String journalOf(String cluster) {
        return naming().offsetSyncsTopic("corvid-" + cluster);
    }

    private ReplicationPolicy naming() {
        return stock.naming();
    }

    /** What Connect is given. The connectors' settings are stored in a topic, and so hold no secret. */
    public record WorkerSettings(Map<String, String> worker, Map<String, Map<String, String>> connectors) {}
}
