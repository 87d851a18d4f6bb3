package io.corvid.s3.sdk;

import io.corvid.s3.Bucket;
import io.corvid.s3.Buckets;
import java.io.IOException;
import java.util.Map;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** The node's settings are checked by whoever opens the bucket, since a controller needs none. */
@Component(configurationPid = S3Keys.PID)
public final class NodeBuckets implements Buckets {
    private final Buckets configured;

    @Activate
    public NodeBuckets(Map<String, Object> settings) {
        configured = Buckets.of(Map.copyOf(settings));
    }

    @Override
    public Bucket open() throws IOException {
        return configured.open();
    }
}
