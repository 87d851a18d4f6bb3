package io.corvid.registry.avro;

import io.corvid.registry.format.PayloadValidator;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Steps over one binary datum without building it. It takes what Avro's reader takes, so it does not look inside
 * strings or booleans. Beyond that, the datum must fill the payload, and a block must have the size that it states.
 *
 * <p>So that nothing is allocated, all state is one long, the cursor: the position in its low half, and the count of
 * empty items so far in its high half. Adding a number of bytes to it moves the position.
 */
final class DatumValidator implements PayloadValidator {
    /** Of records, arrays and maps. */
    static final int DEPTH = 500;

    /** Items that take no bytes cost the writer nothing, and a reader memory. */
    static final int EMPTY_ITEMS = 100_000;

    private static final int INT_BYTES = 5;
    private static final int LONG_BYTES = 10;

    private final Layout root;

    DatumValidator(Layout root) {
        this.root = root;
    }

    @Override
    public @Nullable String faultIn(ByteBuffer payload, int start) {
        try {
            int left = payload.limit() - (int) parts(root, payload, start, 0);
            return left == 0 ? null : "the Avro datum ends " + left + " byte(s) before the payload does";
        } catch (DatumFault fault) {
            return fault.describe();
        }
    }

    /** One loop with the switch inside it, so that a simple value costs no call. */
    private static long parts(Layout owner, ByteBuffer in, long start, int depth) {
        Layout[] parts = owner.parts;
        long cursor = start;
        for (int i = 0; i < parts.length; i++) {
            try {
                Layout type = parts[i];
                if (type.kind == Layout.UNION) {
                    long end = varint(in, cursor, INT_BYTES);
                    type = type.parts[index(in, cursor, end, type.parts.length, "the union has no such branch")];
                    cursor = end;
                }
                cursor = switch (type.kind) {
                    case Layout.FIXED -> skip(in, cursor, type.size);
                    case Layout.INT -> varint(in, cursor, INT_BYTES);
                    case Layout.LONG -> varint(in, cursor, LONG_BYTES);
                    case Layout.SIZED -> sized(in, cursor);
                    case Layout.ENUM -> symbol(type, in, cursor);
                    case Layout.RECORD -> parts(type, in, cursor, deeper(depth));
                    default -> blocks(type, in, cursor, deeper(depth));
                };
            } catch (DatumFault fault) {
                throw fault.within(owner, i);
            }
        }
        return cursor;
    }

    private static long blocks(Layout type, ByteBuffer in, long start, int depth) {
        long cursor = start;
        while (true) {
            long next = varint(in, cursor, LONG_BYTES);
            long count = longAt(in, cursor, next);
            if (count == 0) {
                return next;
            }
            cursor = count > 0 ? items(type, count, in, next, depth) : sizedBlock(type, -count, in, next, depth);
        }
    }

    /** A reader that skips the field trusts the size, and one that reads it trusts the count. */
    private static long sizedBlock(Layout type, long count, ByteBuffer in, long start, int depth) {
        long first = varint(in, start, LONG_BYTES);
        long end = items(type, count, in, first, depth);
        if ((int) end - (int) first != longAt(in, start, first)) {
            throw new DatumFault("a block does not have the size that it states");
        }
        return end;
    }

    private static long items(Layout type, long count, ByteBuffer in, long start, int depth) {
        // The lowest long is still negative when negated.
        if (count < 0) {
            throw new DatumFault("a block's count is out of range");
        }
        if (type.parts[0].emptyValues > 0) {
            return emptyItems(type.parts[0], count, start);
        }
        if (count > in.limit() - (int) start) {
            throw new DatumFault("a block counts more items than the payload has bytes left");
        }
        if (type.parts[0].kind != Layout.RECORD) {
            return repeat(type, (int) count, in, start, depth);
        }
        // An array of records is common enough to spare it a call for each.
        try {
            return repeat(type.parts[0], (int) count, in, start, deeper(depth));
        } catch (DatumFault fault) {
            throw fault.within(type, 0);
        }
    }

    private static long repeat(Layout owner, int count, ByteBuffer in, long start, int depth) {
        long cursor = start;
        for (int i = 0; i < count; i++) {
            cursor = parts(owner, in, cursor, depth);
        }
        return cursor;
    }

    private static long emptyItems(Layout item, long count, long cursor) {
        if (count > (EMPTY_ITEMS - (cursor >>> Integer.SIZE)) / item.emptyValues) {
            throw new DatumFault("the payload's arrays have more than " + EMPTY_ITEMS + " values that take no bytes");
        }
        return cursor + ((count * item.emptyValues) << Integer.SIZE);
    }

    private static long symbol(Layout type, ByteBuffer in, long start) {
        long end = varint(in, start, INT_BYTES);
        index(in, start, end, type.size, "the enum has no such symbol");
        return end;
    }

    private static long sized(ByteBuffer in, long start) {
        int first = (int) start < in.limit() ? in.get((int) start) : -1;
        // Most lengths take one byte, and are not negative.
        return (first & 0x81) == 0 ? skip(in, start, 1 + (first >> 1)) : longSized(in, start);
    }

    private static long longSized(ByteBuffer in, long start) {
        long end = varint(in, start, LONG_BYTES);
        long length = longAt(in, start, end);
        if (length < 0) {
            throw new DatumFault("the length is negative");
        }
        return skip(in, end, length);
    }

    private static long skip(ByteBuffer in, long cursor, long length) {
        if (length > in.limit() - (int) cursor) {
            throw cutShort();
        }
        return cursor + length;
    }

    /** Finds where a number ends. */
    private static long varint(ByteBuffer in, long start, int longest) {
        int position = (int) start;
        if (in.limit() - position >= 2) {
            int first = in.get(position);
            if ((first & in.get(position + 1)) >= 0) {
                // One byte or two, with no branch to mispredict.
                return start + 1 + (first >>> 31);
            }
        }
        return longVarint(in, start, longest);
    }

    private static long longVarint(ByteBuffer in, long start, int longest) {
        int position = (int) start;
        int available = Math.min(longest, in.limit() - position);
        for (int i = 0; i < available; i++) {
            if (in.get(position + i) >= 0) {
                return start + i + 1;
            }
        }
        throw available < longest ? cutShort() : new DatumFault("a number takes more than " + longest + " bytes");
    }

    private static int index(ByteBuffer in, long start, long end, int bound, String problem) {
        int zigzag = end == start + 1 ? in.get((int) start) : (int) bits(in, (int) start, (int) end);
        if ((zigzag & 1) != 0 || zigzag >>> 1 >= bound) {
            throw new DatumFault(problem);
        }
        return zigzag >>> 1;
    }

    private static long longAt(ByteBuffer in, long start, long end) {
        long zigzag = bits(in, (int) start, (int) end);
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    private static long bits(ByteBuffer in, int start, int end) {
        long bits = in.get(end - 1);
        for (int i = end - 2; i >= start; i--) {
            bits = (bits << 7) | (in.get(i) & 0x7f);
        }
        return bits;
    }

    private static int deeper(int depth) {
        if (depth == DEPTH) {
            throw new DatumFault("the nesting is deeper than " + DEPTH + " levels");
        }
        return depth + 1;
    }

    private static DatumFault cutShort() {
        return new DatumFault("the payload ends before the value does");
    }
}
