package io.corvid.broker.net;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.broker.net.Exchange.Kind;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.BeforeTry;
import org.junit.jupiter.api.Test;

class ConversationTest {
    private static final int LIGHT_PRODUCE = 0;
    private static final int HEAVY_PRODUCE = 1;
    private static final int OTHER = 2;

    private final EmbeddedChannel channel = new EmbeddedChannel();
    private final FrameReader frames =
            new FrameReader(ByteBufAllocator.DEFAULT, new FrameBudget(0, () -> 0), 100, () -> {});
    private final ReplyWriter writer = new ReplyWriter(channel, false);
    private final Conversation conversation = new Conversation(new Host(), new Parser(), frames, writer);
    private final List<Request> started = new ArrayList<>();
    private int arrived;
    private boolean writable = true;

    private void arrive(List<Integer> types) {
        types.forEach(
                type -> frames.add(Unpooled.buffer().writeInt(8).writeInt(type).writeInt(arrived++)));
    }

    private void run() throws IOException {
        // A clock ahead of the real one, so that no request seems slow on a busy machine.
        while (conversation.step(System.nanoTime() + SECONDS.toNanos(60)) == Conversation.Step.WORKED) {
            writer.flush();
        }
    }

    private List<Integer> replies() {
        return channel.outboundMessages().stream()
                .map(bytes -> ((ByteBuf) bytes).getInt(0))
                .toList();
    }

    @BeforeTry
    void forgetTheLastTry() {
        started.clear();
        arrived = 0;
        channel.releaseOutbound();
    }

    @Property(seed = "1", tries = 300)
    void requestsStartAndAreAnsweredInOrderWhateverOrderTheEngineFinishesIn(
            @ForAll @Size(max = 40) List<@IntRange(max = OTHER) Integer> types, @ForAll long seed) throws IOException {
        Random random = new Random(seed);
        arrive(types);

        for (run(); !conversation.isDrained(); run()) {
            List<Request> open = started.subList(replies().size(), started.size());
            if (open.size() > 1) {
                assertThat(open.subList(0, open.size() - 1)).allMatch(request -> request.type == LIGHT_PRODUCE);
                assertThat(open.get(open.size() - 1).type).isNotEqualTo(OTHER);
            }
            open.get(random.nextInt(open.size())).answer();
        }

        List<Integer> inOrder = IntStream.range(0, types.size()).boxed().toList();
        assertThat(started).map(request -> request.number).isEqualTo(inOrder);
        assertThat(replies()).isEqualTo(inOrder);
    }

    @Test
    void pipeliningIsBounded() throws IOException {
        arrive(Collections.nCopies(20, LIGHT_PRODUCE));

        run();

        assertThat(started).hasSize(Conversation.PIPELINE_DEPTH);
    }

    @Test
    void aThrottledConnectionIsAnsweredButStartsNothing() throws IOException {
        arrive(List.of(OTHER, LIGHT_PRODUCE));
        run();
        started.get(0).responder.throttle();
        started.get(0).answer();

        run();
        assertThat(replies()).containsExactly(0);
        assertThat(started).hasSize(1);

        started.get(0).responder.unthrottle();
        run();
        assertThat(started).hasSize(2);
    }

    @Test
    void aReaderThatStallsStopsItsOwnRequests() throws IOException {
        writable = false;
        arrive(List.of(OTHER, OTHER));
        run();
        started.get(0).answer();

        run();

        assertThat(replies()).isEmpty();
        assertThat(started).hasSize(1);
    }

    private final class Host implements Conversation.Host {
        @Override
        public void post(Runnable action) {
            action.run();
        }

        @Override
        public boolean canWrite() {
            return writable;
        }

        @Override
        public boolean isPlacedForReplication() {
            return true;
        }

        @Override
        public Traffic traffic() {
            return new Traffic();
        }
    }

    private final class Parser implements Session {
        @Override
        public Exchange parse(Frame frame, Responder responder) {
            return new Request(frame.copy(), responder);
        }

        @Override
        public String id() {
            return "test";
        }

        @Override
        public CompletableFuture<?> identify(SSLSession tls) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void handshakeFailed(SSLException cause) {}

        @Override
        public void close() {}
    }

    /** Its reply is its own number. */
    private final class Request implements Exchange, Reply {
        private final int type;
        private final int number;
        private final Responder responder;
        private boolean answered;

        Request(ByteBuffer bytes, Responder responder) {
            type = bytes.getInt();
            number = bytes.getInt();
            this.responder = responder;
        }

        void answer() {
            if (!answered) {
                answered = true;
                responder.respond(this);
            }
        }

        @Override
        public Kind kind() {
            return type == OTHER ? Kind.OTHER : Kind.PRODUCE;
        }

        @Override
        public boolean isLight() {
            return type == LIGHT_PRODUCE;
        }

        @Override
        public boolean runHere() {
            return started.add(this);
        }

        @Override
        public void runOnPool() {
            started.add(this);
        }

        @Override
        public void discard() {}

        @Override
        public long size() {
            return Integer.BYTES;
        }

        @Override
        public boolean writeTo(ReplyWriter target) {
            return target.write(ByteBuffer.allocate(Integer.BYTES).putInt(0, number)) == Integer.BYTES;
        }

        @Override
        public boolean closesConnection() {
            return false;
        }

        @Override
        public void finished(long networkNanos) {}
    }
}
