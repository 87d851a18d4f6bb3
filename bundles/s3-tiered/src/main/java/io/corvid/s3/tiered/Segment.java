package io.corvid.s3.tiered;

import java.util.Optional;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.server.log.remote.storage.RemoteLogSegmentMetadata;

/** A segment that is in the bucket. */
record Segment(RemoteLogSegmentMetadata metadata, Layout layout) {
    /** Nothing if it was stored by another manager, or by a later release. */
    static Optional<Segment> of(RemoteLogSegmentMetadata metadata) {
        return metadata.customMetadata()
                .flatMap(header -> Layout.parse(header.value()))
                .map(layout -> new Segment(metadata, layout));
    }

    Uuid id() {
        return metadata.remoteLogSegmentId().id();
    }
}
