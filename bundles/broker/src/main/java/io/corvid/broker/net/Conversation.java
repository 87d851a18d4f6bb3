package io.corvid.broker.net;

import java.io.IOException;
import java.net.ProtocolException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Runs one connection's requests and writes their replies, both in order. All of its state belongs to the event loop.
 *
 * <p>As in Kafka, a request starts when the one before it has been answered. The one exception is a Produce behind
 * others that ran on the loop: those are already in the log, so it cannot overtake them while they wait for replicas.
 */
final class Conversation {
    static final int PIPELINE_DEPTH = 8;

    /** What a conversation needs of its connection. */
    interface Host {
        /** Runs the action on the event loop, and lets the conversation go on after it. Callable on any thread. */
        void post(Runnable action);

        /** Whether the socket takes more bytes now. */
        boolean canWrite() throws IOException;

        /** Whether a follower's Fetch may start now. The connection may first have to move to another loop. */
        boolean isPlacedForReplication();

        Traffic traffic();
    }

    /** What one step did. */
    enum Step {
        /** Something; there may be more to do. */
        WORKED,
        /** Nothing: it waits for bytes, a reply, the socket or the end of a throttle. */
        WAITING,
        /** The engine has asked for the connection to be closed. */
        CLOSE
    }

    private final Host host;
    private final Session session;
    private final FrameReader frames;
    private final ReplyWriter writer;
    private final Placement placement = new Placement();
    private final ArrayDeque<Call> running = new ArrayDeque<>();
    private @Nullable Call parsed;
    private int throttles;
    private boolean closed;

    Conversation(Host host, Session session, FrameReader frames, ReplyWriter writer) {
        this.host = host;
        this.session = session;
        this.frames = frames;
        this.writer = writer;
    }

    Step step(long now) throws IOException {
        Call oldest = running.peek();
        Reply reply = oldest == null ? null : oldest.reply;
        if (oldest != null && reply != null && (reply.size() == 0 || host.canWrite())) {
            return answer(oldest, reply, now);
        }
        return startNext(now) ? Step.WORKED : Step.WAITING;
    }

    /** Whether every request that has arrived whole has been answered. */
    boolean isDrained() {
        return parsed == null && running.isEmpty() && !frames.hasUnread();
    }

    private Step answer(Call call, Reply reply, long now) throws IOException {
        if (reply.size() > 0) {
            boolean complete = writer.step(reply);
            call.networkNanos += System.nanoTime() - now;
            host.traffic().sent(writer.written());
            if (!complete) {
                return Step.WORKED;
            }
            host.traffic().replySent(reply.size());
        }
        running.remove();
        placement.answered(call.exchange.kind(), reply.size());
        reply.finished(call.networkNanos);
        return reply.closesConnection() ? Step.CLOSE : Step.WORKED;
    }

    private boolean startNext(long now) throws ProtocolException {
        Call latest = running.peekLast();
        if (throttles > 0 || (latest != null && !allowsPipelining(latest))) {
            return false;
        }
        Call call = parsed == null ? parseNext(latest == null) : parsed;
        if (call == null) {
            return false;
        }
        Exchange.Kind kind = call.exchange.kind();
        boolean mayStart = latest == null
                ? kind != Exchange.Kind.REPLICATE || host.isPlacedForReplication()
                : kind == Exchange.Kind.PRODUCE;
        parsed = mayStart ? null : call;
        if (mayStart) {
            start(call, now);
        }
        return mayStart;
    }

    private boolean allowsPipelining(Call latest) {
        return latest.ranHere
                && latest.exchange.kind() == Exchange.Kind.PRODUCE
                && running.size() < PIPELINE_DEPTH
                && (latest.reply == null || !latest.reply.closesConnection());
    }

    private @Nullable Call parseNext(boolean idle) throws ProtocolException {
        Frame frame = frames.next(idle);
        if (frame == null) {
            return null;
        }
        host.traffic().frameReceived();
        try {
            return new Call(frame);
        } catch (RuntimeException | Error e) {
            frame.release();
            throw e;
        }
    }

    private void start(Call call, long now) {
        running.add(call);
        call.ranHere = placement.runsHere(call.exchange, now) && call.exchange.runHere();
        if (call.ranHere) {
            long end = System.nanoTime();
            placement.ranHere(end - now, end);
        } else {
            call.exchange.runOnPool();
        }
    }

    /** Requests that run keep their frames, which the engine may be reading. */
    void close() {
        closed = true;
        if (parsed != null) {
            parsed.exchange.discard();
            parsed = null;
        }
        for (Call call : running) {
            if (call.reply != null) {
                call.reply.finished(call.networkNanos);
            }
        }
        running.clear();
    }

    /** A request, and its place in the order of replies. */
    private final class Call implements Responder {
        private final Exchange exchange;
        private @Nullable Reply reply;
        private boolean ranHere;
        private long networkNanos;

        Call(Frame frame) {
            exchange = session.parse(frame, this);
        }

        @Override
        public void respond(Reply answer) {
            host.post(() -> {
                if (closed) {
                    answer.finished(0);
                } else {
                    reply = answer;
                }
            });
        }

        @Override
        public void throttle() {
            host.post(() -> throttles++);
        }

        @Override
        public void unthrottle() {
            host.post(() -> throttles--);
        }
    }
}
