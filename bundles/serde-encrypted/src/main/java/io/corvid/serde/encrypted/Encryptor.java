package io.corvid.serde.encrypted;

import io.corvid.serde.encrypted.internal.Envelope;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;

/** Chooses the key and the nonce for each record, and so answers for never using a pair of them on two plaintexts. */
interface Encryptor {
    /** Returns the whole envelope. It is thread-safe. */
    byte[] encrypt(Content content) throws GeneralSecurityException;

    /**
     * What goes into an envelope.
     *
     * @param prefix the schema's id that is to stand in front of it, or nothing
     * @param schemaHeader the value of the header that names the schema, or nothing
     */
    record Content(ByteBuffer prefix, ByteBuffer schemaHeader, ByteBuffer plaintext, boolean compressed) {
        Envelope envelope(DataKey key) {
            return Envelope.of(
                    prefix.remaining(),
                    schemaHeader.remaining(),
                    key.block().length,
                    plaintext.remaining(),
                    compressed);
        }

        /** Has all that stands before the nonce, and room for the rest. */
        byte[] begin(Envelope envelope, DataKey key) {
            ByteBuffer out = ByteBuffer.allocate(envelope.end());
            envelope.writeFixedFields(out, key.checksum());
            out.put(0, prefix, prefix.position(), prefix.remaining())
                    .put(envelope.schemaHeaderAt(), schemaHeader, schemaHeader.position(), schemaHeader.remaining())
                    .put(envelope.keysAt(), key.block());
            return out.array();
        }
    }
}
