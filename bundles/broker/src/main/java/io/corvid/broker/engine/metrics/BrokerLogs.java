package io.corvid.broker.engine.metrics;

import static scala.jdk.javaapi.CollectionConverters.asJavaCollection;

import java.io.File;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import kafka.server.BrokerServer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.storage.internals.log.UnifiedLog;
import scala.jdk.javaapi.OptionConverters;

/** A running broker's logs. */
public record BrokerLogs(BrokerServer broker) {
    Collection<UnifiedLog> all() {
        return asJavaCollection(broker.logManager().allLogs());
    }

    /** Nothing unless this broker leads the partition. */
    Optional<UnifiedLog> led(TopicPartition partition) {
        return OptionConverters.toJava(
                broker.replicaManager().onlinePartition(partition).flatMap(online -> online.leaderLogIfLocal()));
    }

    String brokerId() {
        return Integer.toString(broker.config().nodeId());
    }

    List<File> directories() {
        return broker.config().logDirs().stream()
                .map(path -> new File(path).getAbsoluteFile())
                .toList();
    }

    boolean isOnline(File directory) {
        return asJavaCollection(broker.logManager().liveLogDirs()).contains(directory);
    }
}
