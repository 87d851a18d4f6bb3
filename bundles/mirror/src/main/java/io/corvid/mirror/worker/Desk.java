package io.corvid.mirror.worker;

import io.corvid.mirror.cluster.Route;
import io.corvid.mirror.config.FlowSettings;
import io.corvid.mirror.guard.Admission;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.mirror.MirrorConnectorConfig;

/** What a flow's tasks get from the node that they run on. Connect makes them by name, so they find it here. */
public record Desk(Route route, Admission admission) {
    private static final Map<String, Desk> BY_FLOW = new ConcurrentHashMap<>();

    static Desk of(Map<String, String> task) {
        String flow = FlowSettings.name(
                task.getOrDefault(MirrorConnectorConfig.SOURCE_CLUSTER_ALIAS, ""),
                task.getOrDefault(MirrorConnectorConfig.TARGET_CLUSTER_ALIAS, ""));
        Desk desk = BY_FLOW.get(flow);
        if (desk == null) {
            throw new ConnectException("This node's file does not have the flow " + flow);
        }
        return desk;
    }

    public void open() {
        BY_FLOW.put(route.settings().name(), this);
    }

    public void close() {
        BY_FLOW.remove(route.settings().name(), this);
    }
}
