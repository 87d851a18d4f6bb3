package io.corvid.http;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.DecoderResult;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.TooLongHttpContentException;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a request's body. One that is too large is passed on as a failed request, and its rest is discarded. Netty
 * would close the connection at once, so that a client that is still sending never read why.
 */
final class BoundedBodies extends HttpObjectAggregator {
    private static final int LARGEST_BODY = 1 << 20;

    BoundedBodies() {
        super(LARGEST_BODY);
    }

    @Override
    protected @Nullable Object newContinueResponse(HttpMessage start, int largest, ChannelPipeline pipeline) {
        return isContentLengthInvalid(start, largest) ? null : super.newContinueResponse(start, largest, pipeline);
    }

    @Override
    protected void handleOversizedMessage(ChannelHandlerContext context, HttpMessage oversized) {
        FullHttpRequest failed = new DefaultFullHttpRequest(oversized.protocolVersion(), HttpMethod.POST, "/");
        failed.headers().set(oversized.headers());
        failed.setDecoderResult(
                DecoderResult.failure(new TooLongHttpContentException("A request's body has up to 1 MB.")));
        context.fireChannelRead(failed);
    }
}
