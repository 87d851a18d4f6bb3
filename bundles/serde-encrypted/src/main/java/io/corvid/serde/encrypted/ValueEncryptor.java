package io.corvid.serde.encrypted;

import io.corvid.serde.encrypted.internal.Envelope;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * Uses each data key for so many records and so long. No other writer has that key, so a count makes its nonces unique.
 * They also hold the key's age, which parts the nonces of processes that were cloned from one snapshot.
 */
final class ValueEncryptor implements Encryptor {
    private record Term(DataKey key, long sinceNanos, AtomicLong uses) {}

    private final Gcm gcm = new Gcm();
    private final KeySource keys;
    private final int mostUses;
    private final long longestNanos;
    private final LongSupplier nanoTime;
    private volatile Term term;

    ValueEncryptor(KeySource keys, int mostUses, Duration longest, LongSupplier nanoTime)
            throws GeneralSecurityException {
        this.keys = keys;
        this.mostUses = mostUses;
        longestNanos = longest.toNanos();
        this.nanoTime = nanoTime;
        long now = nanoTime.getAsLong();
        term = new Term(keys.next(now), now, new AtomicLong());
    }

    @Override
    public byte[] encrypt(Content content) throws GeneralSecurityException {
        // Read once, so that a key which was slow to make is not already too old for this record.
        long now = nanoTime.getAsLong();
        Term current = term;
        long use = current.uses().getAndIncrement();
        while (use >= mostUses || now - current.sinceNanos() >= longestNanos) {
            current = after(current, now);
            use = current.uses().getAndIncrement();
        }
        Envelope envelope = content.envelope(current.key());
        byte[] out = content.begin(envelope, current.key());
        ByteBuffer.wrap(out)
                .putLong(envelope.nonceAt(), now - current.sinceNanos())
                .putInt(envelope.nonceAt() + Long.BYTES, (int) use);
        gcm.encrypt(current.key().key(), envelope, out, content.plaintext());
        return out;
    }

    private synchronized Term after(Term spent, long now) throws GeneralSecurityException {
        if (term.equals(spent)) {
            term = new Term(keys.next(now), now, new AtomicLong());
        }
        return term;
    }
}
