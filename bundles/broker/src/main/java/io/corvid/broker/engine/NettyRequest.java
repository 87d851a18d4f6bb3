package io.corvid.broker.engine;

import io.corvid.broker.engine.policy.Batches;
import io.corvid.broker.net.Exchange;
import io.corvid.broker.net.Frame;
import io.corvid.broker.net.Responder;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import kafka.network.RequestChannel;
import kafka.network.RequestChannel.Request;
import kafka.network.RequestChannel.Response;
import org.apache.kafka.common.memory.MemoryPool;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.RequestContext;
import scala.Option;

/** A request that came through Netty, with the frame that backs it. */
final class NettyRequest extends Request implements Exchange {

    private static final int NO_PROCESSOR = -1;
    private static final int LARGEST_LIGHT_FRAME = 16 << 10;

    private final Frame frame;
    private final Responder responder;
    private final HandlerQueue handlers;
    private final Kind kind;
    private final boolean light;

    /** A transactional Produce is appended after its handler has returned, once the coordinator has verified it. */
    private final boolean readsFrameUntilReply;

    private final AtomicInteger frameUsers;
    private boolean pooled;

    NettyRequest(RequestContext context, ByteBuffer body, Frame frame, Responder responder, ListenerContext listener) {
        super(NO_PROCESSOR, context, System.nanoTime(), MemoryPool.NONE, body, listener.metrics(), Option.empty());
        this.frame = frame;
        this.responder = responder;
        handlers = listener.handlers();
        AbstractRequest request = Checkpoint.body(this);
        boolean small = listener.mayRunOnLoop() && frame.size() <= LARGEST_LIGHT_FRAME;
        if (request instanceof ProduceRequest produce) {
            kind = Kind.PRODUCE;
            readsFrameUntilReply = produce.transactionalId() != null;
            light = small && !readsFrameUntilReply && isPlain(produce);
        } else {
            kind = kindOf(request);
            readsFrameUntilReply = false;
            light = small;
        }
        frameUsers = new AtomicInteger(readsFrameUntilReply ? 2 : 1);
    }

    private static Kind kindOf(AbstractRequest request) {
        if (request instanceof FetchRequest fetch) {
            return fetch.isFromFollower() ? Kind.REPLICATE : Kind.CONSUME;
        }
        return Kind.OTHER;
    }

    private static boolean isPlain(ProduceRequest produce) {
        for (ProduceRequestData.TopicProduceData topic : produce.data().topicData()) {
            for (ProduceRequestData.PartitionProduceData partition : topic.partitionData()) {
                if (partition.records() instanceof MemoryRecords records
                        && Batches.isCompressedOrTransactional(records)) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public boolean isLight() {
        return light;
    }

    @Override
    public boolean runHere() {
        return handlers.run(this);
    }

    @Override
    public void runOnPool() {
        pooled = true;
        handlers.submit(this);
    }

    @Override
    public void discard() {
        if (frameUsers.getAndSet(0) > 0) {
            freeFrame();
        }
    }

    /** The handler has returned. */
    void handled() {
        if (frameUsers.decrementAndGet() == 0) {
            freeFrame();
        }
    }

    void deliver(Response response) {
        if (response instanceof RequestChannel.StartThrottlingResponse) {
            responder.throttle();
        } else if (response instanceof RequestChannel.EndThrottlingResponse) {
            responder.unthrottle();
        } else {
            if (readsFrameUntilReply) {
                handled();
            }
            responder.respond(new KafkaReply(response));
        }
    }

    private void freeFrame() {
        frame.release();
        if (pooled) {
            handlers.forget(this);
        }
    }
}
