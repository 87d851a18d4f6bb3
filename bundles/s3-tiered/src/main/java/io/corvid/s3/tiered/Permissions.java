package io.corvid.s3.tiered;

import io.corvid.s3.Bucket;
import io.corvid.s3.BucketWatch;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Asks of the bucket all that tiering will. What one trial may not clear away, the next clears before it adds any. */
record Permissions(Bucket bucket, String key) implements BucketWatch.Trial {
    Permissions(Bucket bucket) {
        // No topic has such a name.
        this(bucket, Keys.ROOT + "~check-" + UUID.randomUUID());
    }

    @Override
    public Optional<String> run() throws IOException {
        for (Bucket.Upload left : bucket.uploads(key)) {
            bucket.abort(left);
        }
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
