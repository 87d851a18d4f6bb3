package io.corvid.s3.tiered;

import io.corvid.s3.Bucket;
import io.corvid.s3.BucketWatch;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Asks of the bucket all that tiering will, and leaves nothing behind. */
record Permissions(Bucket bucket) implements BucketWatch.Trial {
    @Override
    public Optional<String> run() throws IOException {
        // No topic has such a name.
        String key = Keys.ROOT + "~check-" + UUID.randomUUID();
        bucket.uploads(key);
        bucket.folders(key);
        bucket.delete(List.of(key));
        bucket.put(key, new byte[] {1});
        try {
            bucket.get(key);
            bucket.abort(bucket.begin(key));
        } finally {
            bucket.delete(List.of(key));
        }
        return Optional.empty();
    }
}
