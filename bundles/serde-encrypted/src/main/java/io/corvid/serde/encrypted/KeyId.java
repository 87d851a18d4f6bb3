package io.corvid.serde.encrypted;

import java.nio.ByteBuffer;
import java.security.PublicKey;
import java.util.HexFormat;

/** Names a secret or a key pair in envelopes and messages. It is public. */
record KeyId(long bits) {
    static final int BYTES = Long.BYTES;

    static KeyId startOf(byte[] digest) {
        return new KeyId(ByteBuffer.wrap(digest).getLong());
    }

    /** It outlasts the renewal of a certificate that keeps its key. */
    static KeyId of(PublicKey key) {
        return startOf(Hashes.sha256(key.getEncoded()));
    }

    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(bits);
    }
}
