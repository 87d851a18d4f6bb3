package io.corvid.fuzzing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** The fuzzer's bytes, taken from the front: a target's choices, of one byte each, and then what it parses. */
public final class Input {
    private final ByteBuffer bytes;

    private Input(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    /** The choices are in the order in which the target makes them. */
    public static Input of(byte[] body, int... choices) {
        ByteBuffer bytes = ByteBuffer.allocate(choices.length + body.length);
        for (int choice : choices) {
            bytes.put((byte) choice);
        }
        return new Input(bytes.put(body).flip());
    }

    public static Input of(String body, int... choices) {
        return of(body.getBytes(UTF_8), choices);
    }

    public boolean hasMore() {
        return bytes.hasRemaining();
    }

    /** A number below the bound and below 256. Once the input is used up it is 0. */
    public int choice(int bound) {
        return hasMore() ? Byte.toUnsignedInt(bytes.get()) % bound : 0;
    }

    public boolean flag() {
        return choice(2) == 1;
    }

    /** So many bytes, or as many as are left. */
    public byte[] take(int most) {
        byte[] taken = new byte[Math.min(most, bytes.remaining())];
        bytes.get(taken);
        return taken;
    }

    public byte[] rest() {
        return take(Integer.MAX_VALUE);
    }

    /** The rest, as UTF-8. */
    public String text() {
        return new String(rest(), UTF_8);
    }
}
