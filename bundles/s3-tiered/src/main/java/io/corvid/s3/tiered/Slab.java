package io.corvid.s3.tiered;

import org.jspecify.annotations.Nullable;

/**
 * A chunk's bytes, until the cache takes their array back for another. With a new array for each chunk, the collector
 * would copy all that is read. It is thread-safe.
 */
final class Slab {
    private byte @Nullable [] bytes;

    Slab(byte[] bytes) {
        this.bytes = bytes;
    }

    /** Returns false if the bytes are gone. */
    synchronized boolean copy(int from, byte[] into, int offset, int count) {
        if (bytes != null) {
            System.arraycopy(bytes, from, into, offset, count);
        }
        return bytes != null;
    }

    synchronized byte @Nullable [] takeBack() {
        byte[] array = bytes;
        bytes = null;
        return array;
    }
}
