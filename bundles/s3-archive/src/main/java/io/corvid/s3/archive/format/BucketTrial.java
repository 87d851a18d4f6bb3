package io.corvid.s3.archive.format;

import io.corvid.s3.Bucket;
import io.corvid.s3.BucketException;
import io.corvid.s3.BucketWatch;
import io.corvid.transfer.guard.AuditedWork;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Asks of the bucket what an archive will. Keys that may only read are enough to restore. */
public record BucketTrial(Bucket bucket) implements BucketWatch.Trial {
    /** No archive has such a name. */
    private static final String KEY = Archive.ROOT + "~check";

    @Override
    public Optional<String> run() throws IOException {
        bucket.folders(KEY);
        Optional<BucketException> denial = unless(BucketException.Kind.DENIED, () -> bucket.put(KEY, new byte[] {1}));
        unless(BucketException.Kind.MISSING, () -> bucket.get(KEY));
        if (denial.isEmpty()) {
            // An archive deletes nothing, and is safer with keys that cannot.
            unless(BucketException.Kind.DENIED, () -> bucket.delete(List.of(KEY)));
        }
        return denial.map(why -> "It can restore, but not archive: " + why.getMessage() + ".");
    }

    private static Optional<BucketException> unless(BucketException.Kind allowed, AuditedWork.Work request)
            throws IOException {
        try {
            request.run();
            return Optional.empty();
        } catch (BucketException e) {
            if (!e.is(allowed)) {
                throw e;
            }
            return Optional.of(e);
        }
    }
}
