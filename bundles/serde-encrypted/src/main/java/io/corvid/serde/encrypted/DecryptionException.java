package io.corvid.serde.encrypted;

import java.util.List;
import org.apache.kafka.common.errors.SerializationException;

/**
 * A key or value that gives no data. A consumer throws it as the cause of a {@code RecordDeserializationException},
 * which has the partition and the offset.
 */
public final class DecryptionException extends SerializationException {
    private static final long serialVersionUID = 1;

    /** Later releases may add reasons. */
    public enum Reason {
        /** The reader has none of the keys that the record was encrypted for. */
        WRONG_KEY,
        /** It is not what its writer encrypted. */
        CHANGED,
        /** Its end is missing. */
        TRUNCATED,
        /** It is not encrypted, and the reader does not allow that. */
        PLAINTEXT,
        /** Its envelope is of a version that this release does not know. */
        LATER_VERSION,
        /** It decompresses to more than the reader allows. */
        TOO_LARGE
    }

    private final Reason reason;
    private final String[] keyIds;

    DecryptionException(Reason reason, String message, List<String> keyIds) {
        super(message);
        this.reason = reason;
        this.keyIds = keyIds.toArray(String[]::new);
    }

    public Reason reason() {
        return reason;
    }

    /** For {@link Reason#WRONG_KEY}, the ids of the keys of which any would open the record. Otherwise empty. */
    public List<String> keyIds() {
        return List.of(keyIds);
    }
}
