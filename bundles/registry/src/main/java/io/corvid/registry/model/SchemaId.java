package io.corvid.registry.model;

import java.nio.ByteBuffer;
import java.util.UUID;
import java.util.stream.Stream;

/** How a record names its schema: the byte 0 and an id, or the byte 1 and a GUID. For an id, {@code high} is 0. */
public record SchemaId(boolean isGuid, long high, long low) {
    private static final int OF_ID = 1 + Integer.BYTES;
    private static final int OF_GUID = 1 + 2 * Long.BYTES;

    /** The length of the id that the bytes begin with, or 0 if they begin with none. */
    public static int lengthIn(ByteBuffer bytes) {
        int magic = bytes.hasRemaining() ? bytes.get(bytes.position()) : -1;
        int length = switch (magic) {
            case 0 -> OF_ID;
            case 1 -> OF_GUID;
            default -> 0;
        };
        return bytes.remaining() < length ? 0 : length;
    }

    /** The bytes must begin with one. */
    public static SchemaId in(ByteBuffer bytes) {
        int at = bytes.position() + 1;
        return bytes.get(at - 1) == 0
                ? new SchemaId(false, 0, bytes.getInt(at))
                : new SchemaId(true, bytes.getLong(at), bytes.getLong(at + Long.BYTES));
    }

    /** Like {@code equals(in(bytes))}, and allocates nothing. */
    public boolean begins(ByteBuffer bytes) {
        int at = bytes.position() + 1;
        return bytes.get(at - 1) == 0
                ? !isGuid && low == bytes.getInt(at)
                : isGuid && high == bytes.getLong(at) && low == bytes.getLong(at + Long.BYTES);
    }

    /** Soft-deleted versions count, so that retiring one does not stop its producers. */
    public Stream<Version> holders(Catalog catalog, Subject within) {
        return isGuid ? catalog.withGuid(new UUID(high, low), within) : catalog.withId((int) low, within);
    }

    /** Where to look for it when it stands in this topic's records. A GUID means the same everywhere. */
    public Stream<String> contextsIn(Catalog catalog, String topic) {
        return isGuid
                ? Stream.concat(Stream.of(Subject.DEFAULT_CONTEXT), catalog.mirrors().contexts().stream())
                : Stream.of(catalog.mirrors().contextOf(topic, (int) low));
    }

    @Override
    public String toString() {
        return isGuid ? "GUID " + new UUID(high, low) : "id " + low;
    }
}
