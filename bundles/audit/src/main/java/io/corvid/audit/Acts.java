package io.corvid.audit;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps acts to a size, since strangers choose much of what is in them. */
final class Acts {
    /** What the envelope and the hashes of an event take. */
    private static final int ENVELOPE_BYTES = 500;

    private static final int LONGEST_NAME = 1024;
    private static final int PER_VALUE = 8;

    private Acts() {}

    /** About how much room the act's event takes. */
    static long bytes(Act act) {
        return ENVELOPE_BYTES + act.subject().length() + bytesOf(act.data());
    }

    private static long bytesOf(@Nullable Object value) {
        long bytes = PER_VALUE;
        if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                bytes += bytesOf(entry.getKey()) + bytesOf(entry.getValue());
            }
        } else if (value instanceof Collection<?> list) {
            for (Object each : list) {
                bytes += bytesOf(each);
            }
        } else if (value instanceof String text) {
            bytes += text.length();
        } else if (!(value == null || value instanceof Number || value instanceof Boolean)) {
            throw new IllegalArgumentException(
                    "An act's detail cannot be a " + value.getClass().getName());
        }
        return bytes;
    }

    /** An act that is too large loses its details, and says so. */
    static Act within(int limit, Act act) {
        return bytes(act) <= limit ? act : bare(act).with("truncated", true);
    }

    /** Who did what to which resource and how it ended, and no more. */
    static Act bare(Act act) {
        Act bare = Act.of(act.type(), cut(act.subject()));
        for (String key : bare.data().keySet()) {
            bare = bare.with(key, act.data().get(key) instanceof String text ? cut(text) : null);
        }
        return bare;
    }

    private static String cut(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_NAME));
    }

    /** Something that the node did by itself. */
    static Act own(String type, String subject) {
        return Act.of(type, subject).by(AuditLog.NODE, "node").ended(Outcome.SUCCESS, null);
    }
}
