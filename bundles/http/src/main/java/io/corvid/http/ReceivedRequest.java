package io.corvid.http;

import io.corvid.api.http.HttpRequest;
import io.corvid.credentials.http.Entrance;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A request copied out of Netty's buffers. */
final class ReceivedRequest implements HttpRequest {
    private final String method;
    private final String path;
    private final List<String> segments;
    private final Map<String, List<String>> parameters;
    private final HttpHeaders headers;
    private final byte[] body;
    private final InetAddress client;
    private final String principal;

    /** Throws {@link IllegalArgumentException} if the target has a broken percent escape. */
    ReceivedRequest(FullHttpRequest message, InetAddress client) {
        QueryStringDecoder target = new QueryStringDecoder(message.uri());
        method = (message.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : message.method()).name();
        path = target.path();
        segments = Stream.of(target.rawPath().split("/", -1))
                .skip(1)
                .map(segment -> new QueryStringDecoder(segment).path())
                .toList();
        parameters = target.parameters();
        headers = message.headers();
        body = ByteBufUtil.getBytes(message.content());
        this.client = client;
        principal = Entrance.ANONYMOUS;
    }

    private ReceivedRequest(ReceivedRequest request, String principal) {
        method = request.method;
        path = request.path;
        segments = request.segments;
        parameters = request.parameters;
        headers = request.headers.copy().remove("authorization");
        body = request.body;
        client = request.client;
        this.principal = principal;
    }

    /** The same request once its caller is known. No route needs to see their credentials. */
    HttpRequest from(String caller) {
        return new ReceivedRequest(this, caller);
    }

    @Override
    public String principal() {
        return principal;
    }

    @Override
    public InetAddress client() {
        return client;
    }

    @Override
    public String method() {
        return method;
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public List<String> segments() {
        return segments;
    }

    @Override
    public Optional<String> parameter(String name) {
        return parameters(name).stream().findFirst();
    }

    @Override
    public List<String> parameters(String name) {
        return List.copyOf(parameters.getOrDefault(name, List.of()));
    }

    @Override
    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }

    @Override
    public byte[] body() {
        return body.clone();
    }
}
