package io.corvid.broker.engine;

import static java.util.Objects.requireNonNull;

import io.corvid.broker.net.Reply;
import io.corvid.broker.net.ReplyWriter;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import kafka.network.RequestChannel;
import kafka.network.RequestChannel.Request;
import kafka.network.RequestChannel.Response;
import org.apache.kafka.common.network.Send;
import org.apache.kafka.common.network.TransferableChannel;
import org.jspecify.annotations.Nullable;

/** One of Kafka's responses, and the channel that its {@link Send} believes it is writing to. */
final class KafkaReply implements Reply, TransferableChannel {
    private final Response response;
    private final @Nullable Send send;
    private @Nullable ReplyWriter writer;

    KafkaReply(Response response) {
        this.response = response;
        send = response instanceof RequestChannel.SendResponse reply ? reply.responseSend() : null;
    }

    @Override
    public long size() {
        return send == null ? 0 : send.size();
    }

    @Override
    public boolean writeTo(ReplyWriter target) throws IOException {
        Send bytes = requireNonNull(send);
        if (writer == null) {
            writer = target;
            response.request().responseDequeueTimeNanos_$eq(System.nanoTime());
        }
        while (target.hasRoom() && !bytes.completed()) {
            if (bytes.writeTo(this) == 0 && !bytes.completed()) {
                throw new EOFException("the log was truncated during a Fetch");
            }
        }
        return bytes.completed();
    }

    @Override
    public boolean closesConnection() {
        return response instanceof RequestChannel.CloseConnectionResponse;
    }

    @Override
    public void finished(long networkNanos) {
        Request request = response.request();
        if (writer == null) {
            request.responseDequeueTimeNanos_$eq(System.nanoTime());
        } else if (send != null && send.completed() && response.onComplete().isDefined()) {
            response.onComplete().get().apply(send);
        }
        request.updateRequestMetrics(networkNanos, response);
    }

    @Override
    public long transferFrom(FileChannel segment, long position, long count) throws IOException {
        return requireNonNull(writer).write(segment, position, count);
    }

    @Override
    public int write(ByteBuffer source) {
        return requireNonNull(writer).write(source);
    }

    @Override
    public long write(ByteBuffer[] sources, int offset, int length) {
        long count = 0;
        for (int i = offset; i < offset + length; i++) {
            count += write(sources[i]);
            if (sources[i].hasRemaining()) {
                break;
            }
        }
        return count;
    }

    @Override
    public long write(ByteBuffer[] sources) {
        return write(sources, 0, sources.length);
    }

    @Override
    public boolean hasPendingWrites() {
        return false;
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void close() {
        // The connection is not a reply's to close.
    }
}
