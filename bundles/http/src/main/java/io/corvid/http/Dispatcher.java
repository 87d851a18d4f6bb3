package io.corvid.http;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.api.http.HttpResponse;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.TooLongHttpContentException;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.util.concurrent.Promise;
import java.net.InetAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers one connection's requests, one at a time and so in order. */
final class Dispatcher extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final int ROUTE_SECONDS = 30;

    private final Doorman doorman;
    private final InetAddress client;
    private final ExecutorService workers;
    private final BooleanSupplier crowded;
    private boolean answering;

    Dispatcher(Doorman doorman, InetAddress client, ExecutorService workers, BooleanSupplier crowded) {
        this.crowded = crowded;
        this.doorman = doorman;
        this.client = client;
        this.workers = workers;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        context.read();
    }

    /** A read that brought only part of a request uses up the demand. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        if (!answering) {
            context.read();
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest message) {
        answering = true;
        if (message.decoderResult().cause() instanceof TooLongHttpContentException tooLong) {
            HttpResponse refusal = doorman.refusal(413, String.valueOf(tooLong.getMessage()));
            // A client that waits for leave to send its body will not send it, while the decoder still expects it.
            send(context, HttpUtil.is100ContinueExpected(message) ? closing(refusal) : refusal);
            return;
        }
        if (message.decoderResult().isFailure()) {
            refuse(context);
            return;
        }
        ReceivedRequest request;
        try {
            request = new ReceivedRequest(message, client);
        } catch (IllegalArgumentException badEscape) {
            refuse(context);
            return;
        }
        Promise<HttpResponse> answer = context.executor().newPromise();
        SslHandler tls = context.pipeline().get(SslHandler.class);
        SSLSession session = tls == null ? null : tls.engine().getSession();
        Future<?> call = workers.submit(() -> answer.trySuccess(doorman.answer(request, session)));
        Future<?> timer = context.executor()
                .schedule(
                        () -> {
                            answer.trySuccess(doorman.refusal(503, "The route did not answer in time."));
                            call.cancel(true);
                        },
                        ROUTE_SECONDS,
                        SECONDS);
        answer.addListener(done -> {
            timer.cancel(false);
            send(context, answer.getNow());
        });
    }

    private void refuse(ChannelHandlerContext context) {
        send(context, closing(doorman.refusal(400, "The request is malformed.")));
    }

    private static HttpResponse closing(HttpResponse response) {
        return response.withHeader("connection", "close");
    }

    private void send(ChannelHandlerContext context, HttpResponse response) {
        FullHttpResponse message;
        try {
            message = new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1,
                    HttpResponseStatus.valueOf(response.status()),
                    Unpooled.wrappedBuffer(response.body()));
            response.headers().forEach(message.headers()::set);
        } catch (IllegalArgumentException e) {
            LOG.warn("An HTTP route gave an invalid status or header", e);
            message = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.INTERNAL_SERVER_ERROR);
        }
        message.headers().set("x-content-type-options", "nosniff");
        if (crowded.getAsBoolean()) {
            HttpUtil.setKeepAlive(message, false);
        }
        HttpUtil.setContentLength(message, message.content().readableBytes());
        context.writeAndFlush(message).addListener(written -> {
            answering = false;
            context.read();
        });
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof IdleStateEvent) {
            context.close();
        } else if (event instanceof SslHandshakeCompletionEvent handshake
                && handshake.cause() instanceof SSLException failure) {
            // Netty's message for this one holds the bytes, which may be a password that was meant for another port.
            doorman.loginFailed(
                    client,
                    "SSL_HANDSHAKE_FAILED",
                    failure instanceof NotSslRecordException ? "not TLS" : String.valueOf(failure.getMessage()));
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("Closing an HTTP connection: {}", cause.toString());
        context.close();
    }
}
