package io.corvid.audit;

import io.corvid.api.audit.Act;
import io.corvid.api.audit.AuditLog;
import io.corvid.api.audit.Outcome;
import io.corvid.credentials.event.EventType;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps acts to a size, since strangers choose much of what is in them. Sizes are in bytes of JSON. */
final class Acts {
    /** What the envelope and the hashes of an event take. */
    private static final int ENVELOPE_BYTES = 500;

    private static final int LONGEST_NAME = 1024;
    private static final int SHORTEST_TEXT = 128;
    private static final int PER_VALUE = 8;
    private static final int ESCAPE_BYTES = 6;
    private static final Set<String> BARE_DETAILS = Act.of("", "").data().keySet();

    private Acts() {}

    /** About how much room the act's event takes. */
    static long bytes(Act act) {
        return ENVELOPE_BYTES + bytesOf(act.subject()) + bytesOf(act.data());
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
            for (int i = 0; i < text.length(); i++) {
                bytes += width(text.charAt(i));
            }
        } else if (!(value == null || value instanceof Number || value instanceof Boolean)) {
            throw new IllegalArgumentException(
                    "An act's detail cannot be a " + value.getClass().getName());
        }
        return bytes;
    }

    private static int width(char letter) {
        if (letter < ' ' || Character.isSurrogate(letter)) {
            return ESCAPE_BYTES;
        }
        if (letter < 0x80) {
            return letter == '"' || letter == '\\' ? 2 : 1;
        }
        return letter < 0x800 ? 2 : 3;
    }

    /**
     * An act that is too large has its texts cut ever shorter, so that one huge value hides none of the others. Only
     * then does it lose its largest details. Either way it says so.
     */
    static Act within(int limit, int longestText, Act act) {
        int name = Math.min(longestText, LONGEST_NAME);
        Act small = new Cutter(name, longestText).cut(act);
        for (int text = longestText; bytes(small) > limit && text > SHORTEST_TEXT; ) {
            text = Math.max(text / 16, SHORTEST_TEXT);
            small = new Cutter(name, text).cut(small);
        }
        Map<String, @Nullable Object> details = small.data();
        Iterator<String> largestFirst = bytes(small) <= limit
                ? Collections.emptyIterator()
                : details.keySet().stream()
                        .filter(key -> !BARE_DETAILS.contains(key))
                        .sorted(Comparator.comparingLong(key -> -bytesOf(details.get(key))))
                        .iterator();
        while (largestFirst.hasNext() && bytes(small) > limit) {
            small = small.with(largestFirst.next(), null).with("truncated", true);
        }
        return small;
    }

    /** Who did what to which resource and how it ended, and no more. */
    static Act bare(Act act) {
        Act bare = Act.of(act.type(), act.subject());
        for (String key : BARE_DETAILS) {
            bare = bare.with(key, act.data().get(key));
        }
        return bare;
    }

    /** Something that the node did by itself. */
    static Act own(EventType type, String subject) {
        return type.on(subject).by(AuditLog.NODE, "node").ended(Outcome.SUCCESS, null);
    }

    /** Shortens the texts of one act. Its work does not grow with their length. */
    private static final class Cutter {
        private final int longestName;
        private final int longestText;
        private int cuts;

        Cutter(int longestName, int longestText) {
            this.longestName = longestName;
            this.longestText = longestText;
        }

        Act cut(Act act) {
            String subject = text(act.subject(), longestName);
            Act result = cuts == 0 ? act : act.on(subject);
            for (Map.Entry<String, @Nullable Object> detail : act.data().entrySet()) {
                int before = cuts;
                Object value =
                        value(detail.getValue(), BARE_DETAILS.contains(detail.getKey()) ? longestName : longestText);
                result = cuts == before ? result : result.with(detail.getKey(), value);
            }
            return cuts == 0 ? act : result.with("truncated", true);
        }

        private @Nullable Object value(@Nullable Object value, int limit) {
            if (value instanceof Map<?, ?> map) {
                Map<String, @Nullable Object> copy = new LinkedHashMap<>();
                map.forEach((key, each) -> copy.put(text(String.valueOf(key), limit), value(each, limit)));
                return copy;
            }
            if (value instanceof Collection<?> list) {
                return list.stream().map(each -> value(each, limit)).toList();
            }
            return value instanceof String text ? text(text, limit) : value;
        }

        private String text(String text, int limit) {
            int end = 0;
            for (int bytes = 0; end < text.length() && bytes < limit; end++) {
                bytes += width(text.charAt(end));
            }
            if (end == text.length()) {
                return text;
            }
            cuts++;
            return text.substring(0, Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end) + "…";
        }
    }
}
