package io.corvid.kafka.tiered;

import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;
import org.osgi.annotation.versioning.ProviderType;

/** What a broker knows of its tiered logs. It is thread-safe, and no call waits for the network. */
@ProviderType
public interface TieredLogs {
    /**
     * What the tiered logs take.
     *
     * @param partitions the tiered ones of which this broker has a replica
     * @param localBytes what those take on its disks
     * @param remoteBytes what those that it leads take in remote storage
     * @param backlogBytes their closed segments that have yet to be copied
     */
    record Usage(int partitions, long localBytes, long remoteBytes, long backlogBytes, int backlogSegments) {}

    String clusterId();

    Usage usage();

    /** Whether the cluster has the topic. The answer is never older than the broker's start. */
    boolean exists(Uuid topic);

    /**
     * The copies that this broker began before its start and never finished, and that have been made again. Kafka
     * would keep their objects until retention reaches them.
     */
    List<RemoteLogSegmentMetadata> abandoned();

    /** The remote segment that follows, as far as that is simple to tell. */
    Optional<RemoteLogSegmentMetadata> after(RemoteLogSegmentMetadata segment);
}
