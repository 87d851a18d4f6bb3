package io.corvid.s3;

import io.corvid.s3.sdk.S3Settings;
import io.corvid.s3.sdk.SdkBucket;
import java.io.IOException;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** Opens the bucket that a set of {@code corvid.s3.*} settings names. The node's own is a service. */
@ProviderType
public interface Buckets {
    /** What each of those settings begins with. */
    String PREFIX = "corvid.s3.";

    /**
     * A component that uses the node's bucket names this among its configurations. A change of the settings then waits
     * for its health, and is rolled back if that fails.
     */
    String PID = "corvid.s3";

    /**
     * Nothing connects yet. The caller closes it.
     *
     * @throws IOException with a message for the user, if a setting is missing or malformed
     */
    Bucket open() throws IOException;

    static Buckets of(Map<String, ?> settings) {
        return () -> new SdkBucket(new S3Settings(settings));
    }
}
