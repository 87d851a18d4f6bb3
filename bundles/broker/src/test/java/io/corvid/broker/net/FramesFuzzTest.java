package io.corvid.broker.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.fuzzing.FuzzTarget;
import io.corvid.fuzzing.Input;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.ByteArrayOutputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * However a connection's bytes are cut, and whenever the reader is held up, it finds the frames that a reader of the
 * whole stream does. Its memory follows what has arrived, and none stays behind.
 *
 * <p>An input is a list of arrivals. Each is bytes of the input or filler, so that short inputs make large frames.
 */
class FramesFuzzTest implements FuzzTarget {
    private static final int LARGEST = 300_000;
    private static final int BUDGET = 100_000;
    private static final int FILLER_UNIT = 512;
    private static final int MOST_ARRIVALS = 24;
    private static final int FILLED = 1;
    private static final int ONLY_SMALL = 2;
    private static final int CROWDED = 4;

    private record Outcome(List<ByteBuffer> frames, boolean refused) {}

    private final byte[] filler = new byte[256 * FILLER_UNIT];

    FramesFuzzTest() {
        new Random(1).nextBytes(filler);
    }

    @Override
    public List<Input> seeds() {
        return List.of(
                Input.of(new byte[] {0, 0, 0, 1, 'a', 0, 0, 0, 2, 'b', 'c'}, 0, 11),
                Input.of(new byte[] {0, 0, 0, 4, 0, 1, 'a', 'b'}, 0, 2),
                Input.of(new byte[] {0, 1, 0, 0, FILLED, (byte) 128}, 0, 4),
                Input.of(new byte[] {0, 2, 0, 0, FILLED | ONLY_SMALL, 1, FILLED | CROWDED, (byte) 255}, 0, 4));
    }

    @Override
    public void check(Input input) {
        UnpooledByteBufAllocator memory = new UnpooledByteBufAllocator(true);
        FrameBudget budget = new FrameBudget(BUDGET, () -> 0);
        FrameReader reader = new FrameReader(memory, budget, LARGEST, () -> {});
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        List<ByteBuffer> frames = new ArrayList<>();
        boolean refused = false;
        try {
            for (int i = 0; i < MOST_ARRIVALS && input.hasMore(); i++) {
                int manner = input.choice(8);
                boolean filled = (manner & FILLED) != 0;
                byte[] source = filled ? filler : input.take(input.choice(256));
                int length = filled ? input.choice(256) * FILLER_UNIT : source.length;
                stream.write(source, 0, length);
                reader.add(memory.directBuffer(length).writeBytes(source, 0, length));
                FrameBudget.Claim others = budget.claim(1, () -> {});
                others.take((manner & CROWDED) == 0 ? 0 : 2 * BUDGET);
                try {
                    drain(reader, (manner & ONLY_SMALL) == 0, frames);
                } finally {
                    others.release();
                }
                assertThat(memory.metric().usedDirectMemory()).isLessThanOrEqualTo(2048 + 5L * stream.size());
            }
            drain(reader, true, frames);
        } catch (ProtocolException e) {
            refused = true;
        }
        reader.release();

        assertThat(new Outcome(frames, refused)).isEqualTo(atOnce(ByteBuffer.wrap(stream.toByteArray())));
        assertThat(memory.metric().usedDirectMemory()).isZero();
        assertThat(budget.held()).isZero();
    }

    private static void drain(FrameReader reader, boolean large, List<ByteBuffer> frames) throws ProtocolException {
        for (Frame frame = reader.next(large); frame != null; frame = reader.next(large)) {
            frames.add(frame.copy());
            frame.release();
        }
    }

    private static Outcome atOnce(ByteBuffer stream) {
        List<ByteBuffer> frames = new ArrayList<>();
        while (stream.remaining() >= Integer.BYTES) {
            int size = stream.getInt();
            if (size <= 0 || size > LARGEST) {
                return new Outcome(frames, true);
            }
            if (size > stream.remaining()) {
                break;
            }
            frames.add(stream.slice(stream.position(), size));
            stream.position(stream.position() + size);
        }
        return new Outcome(frames, false);
    }
}
