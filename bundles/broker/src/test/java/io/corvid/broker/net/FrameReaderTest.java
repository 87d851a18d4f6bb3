package io.corvid.broker.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameReaderTest {
    private static final int LARGEST = 100 << 20;

    private final UnpooledByteBufAllocator memory = new UnpooledByteBufAllocator(true);
    private final FrameBudget budget = new FrameBudget(1 << 20, () -> 0);
    private final FrameReader reader = new FrameReader(memory, budget, LARGEST, () -> {});

    private void arrives(int claimed, int sent) {
        reader.add(memory.directBuffer(4 + sent).writeInt(claimed).writeZero(sent));
    }

    @Property(seed = "1", tries = 100)
    void framesComeOutWholeHoweverTheBytesAreCutAndNothingStaysAllocated(
            @ForAll @Size(min = 1, max = 8) List<@IntRange(min = 1, max = 300_000) Integer> sizes, @ForAll long seed)
            throws IOException {
        Random random = new Random(seed);
        ByteBuf stream = Unpooled.buffer();
        List<ByteBuffer> sent = new ArrayList<>();
        for (int size : sizes) {
            byte[] body = new byte[size];
            random.nextBytes(body);
            stream.writeInt(size).writeBytes(body);
            sent.add(ByteBuffer.wrap(body));
        }

        List<ByteBuffer> received = new ArrayList<>();
        while (stream.isReadable()) {
            int cut = Math.min(stream.readableBytes(), 1 + random.nextInt(random.nextBoolean() ? 5 : 100_000));
            reader.add(memory.directBuffer(cut).writeBytes(stream, cut));
            for (Frame frame = reader.next(true); frame != null; frame = reader.next(true)) {
                received.add(frame.copy());
                frame.release();
            }
        }

        assertThat(received).isEqualTo(sent);
        assertThat(memory.metric().usedDirectMemory()).isZero();
        assertThat(budget.held()).isZero();
    }

    @Test
    void memoryFollowsTheBytesAndNotTheClaim() throws IOException {
        arrives(LARGEST, 100);

        assertThat(reader.next(true)).isNull();
        assertThat(memory.metric().usedDirectMemory()).isLessThan(4096);
        reader.release();
        assertThat(memory.metric().usedDirectMemory()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -1, LARGEST + 1})
    void anImpossibleLengthIsRefusedAtOnce(int claimed) {
        arrives(claimed, 0);

        assertThatThrownBy(() -> reader.next(true)).hasMessageContaining("socket.request.max.bytes");
    }

    @Test
    void aLargeFrameTakesNoBudgetUntilItCouldRun() throws IOException {
        arrives(200_000, 200_000);

        assertThat(reader.next(false)).isNull();
        assertThat(budget.held()).isZero();
        assertThat(reader.isFull()).isTrue();
        assertThat(reader.next(true).size()).isEqualTo(200_000);
    }

    @Test
    void aSpentBudgetHoldsUpLargeFramesOnly() throws IOException {
        FrameBudget.Claim overdraft = budget.claim(1, () -> {});
        overdraft.take(2 << 20);
        arrives(FrameReader.SMALL, FrameReader.SMALL);
        arrives(200_000, 200_000);

        assertThat(reader.next(true).size()).isEqualTo(FrameReader.SMALL);
        assertThat(reader.next(true)).isNull();
        assertThat(reader.isStarved()).isTrue();

        overdraft.release();
        assertThat(reader.next(true).size()).isEqualTo(200_000);
    }
}
