package io.corvid.http;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.util.concurrent.Promise;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers one connection's requests, one at a time and so in order. */
final class Dispatcher extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final int ROUTE_SECONDS = 30;

    private final Routes routes;
    private final ExecutorService workers;
    private boolean answering;

    Dispatcher(Routes routes, ExecutorService workers) {
        this.routes = routes;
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
        if (message.decoderResult().isFailure()) {
            refuse(context);
            return;
        }
        HttpRequest request;
        try {
            request = ReceivedRequest.of(message);
        } catch (IllegalArgumentException badEscape) {
            refuse(context);
            return;
        }
        Promise<HttpResponse> answer = context.executor().newPromise();
        Future<?> call = workers.submit(() -> answer.trySuccess(call(request)));
        Future<?> timer = context.executor()
                .schedule(
                        () -> {
                            answer.trySuccess(HttpResponse.text(503, "The route did not answer in time.\n"));
                            call.cancel(true);
                        },
                        ROUTE_SECONDS,
                        SECONDS);
        answer.addListener(done -> {
            timer.cancel(false);
            send(context, answer.getNow());
        });
    }

    private HttpResponse call(HttpRequest request) {
        try {
            Optional<HttpRoute> route = routes.find(request.path());
            return route.isPresent()
                    ? requireNonNull(route.get().handle(request), "the route's response")
                    : HttpResponse.text(404, "Nothing is served at this path.\n");
        } catch (IOException | RuntimeException | Error e) {
            LOG.warn("An HTTP route failed", e);
            return HttpResponse.text(500, "The route failed. The node's log has the details.\n");
        }
    }

    private void refuse(ChannelHandlerContext context) {
        send(context, HttpResponse.text(400, "The request is malformed.\n").withHeader("connection", "close"));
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
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("Closing an HTTP connection: {}", cause.toString());
        context.close();
    }
}
