package io.corvid.connect.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import io.corvid.api.http.HttpRequest;
import io.corvid.api.http.HttpResponse;
import io.corvid.api.http.HttpRoute;
import io.corvid.credentials.Causes;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpTester;
import org.eclipse.jetty.server.LocalConnector;

/**
 * Connect's API for the node's own services, such as the console, which have a caller of their own. A request passes
 * the same checks and audit as one that another worker forwards, and no socket.
 */
record LocalRoute(LocalConnector connector, Vouchers vouchers, URI advertised) implements HttpRoute {
    private static final List<String> PARAMETERS = List.of("expand", "includeTasks", "onlyFailed");
    private static final Duration LIMIT = Duration.ofSeconds(25);

    @Override
    public HttpResponse handle(HttpRequest request) throws IOException {
        String target = targetOf(request);
        byte[] body = request.body();
        Optional<String> voucher = vouchers.issue(
                new Caller(request.principal(), request.client()),
                advertised,
                new Vouchers.Request(request.method(), target, body));
        if (voucher.isEmpty()) {
            return HttpResponse.json(503, "{\"message\":\"The workers have not agreed on their key yet. Try again.\"}");
        }
        HttpTester.Request message = HttpTester.newRequest();
        message.setMethod(request.method());
        message.setURI(target);
        message.put(HttpHeader.HOST, advertised.getRawAuthority());
        message.put(HttpHeader.CONNECTION, "close");
        message.put(HttpHeader.CONTENT_TYPE, MediaType.APPLICATION_JSON);
        message.put(Vouchers.HEADER, voucher.get());
        message.setContent(body);
        HttpTester.Response answer = HttpTester.parseResponse(send(message.generate()));
        return HttpResponse.of(
                answer.getStatus(),
                MediaType.APPLICATION_JSON,
                requireNonNullElse(answer.getContentBytes(), new byte[0]));
    }

    private static String targetOf(HttpRequest request) {
        String path = request.segments().stream()
                .map(segment -> "/" + encode(segment))
                .collect(joining());
        String query = PARAMETERS.stream()
                .flatMap(name -> request.parameters(name).stream().map(value -> name + "=" + encode(value)))
                .collect(joining("&"));
        return query.isEmpty() ? path : path + "?" + query;
    }

    /** A name of dots alone must not lead to another route. */
    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20").replaceAll("^\\.(?=\\.?$)", "%2E");
    }

    private ByteBuffer send(ByteBuffer message) throws IOException {
        ByteBuffer answer;
        try {
            answer = connector.getResponse(message, LIMIT.toSeconds(), SECONDS);
        } catch (Exception e) {
            throw new IOException("Connect cannot be asked: " + Causes.of(e), e);
        }
        if (answer == null) {
            throw new InterruptedIOException("Connect did not answer in time");
        }
        return answer;
    }
}
