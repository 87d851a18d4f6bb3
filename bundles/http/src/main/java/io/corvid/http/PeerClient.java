package io.corvid.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.corvid.credentials.http.ListenerAddress;
import io.corvid.credentials.tls.LiveClient;
import io.corvid.credentials.tls.LiveContext;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;

/** Posts to other nodes with this node's certificate, and puts what goes wrong into words. */
final class PeerClient {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(20);

    private final LiveClient client;

    PeerClient(LiveContext tls) {
        client = new LiveClient(
                tls, builder -> builder.connectTimeout(CONNECT_LIMIT).proxy(HttpClient.Builder.NO_PROXY));
    }

    CompletableFuture<byte[]> post(ListenerAddress node, String path, byte[] json) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(node + path))
                .header("content-type", "application/json")
                .timeout(ANSWER_LIMIT)
                .POST(HttpRequest.BodyPublishers.ofByteArray(json))
                .build();
        return client.get()
                .sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
                // The request's own time-out does not cover a body that never ends.
                .orTimeout(2 * ANSWER_LIMIT.toSeconds(), SECONDS)
                .handle((response, failure) -> {
                    if (failure != null || response.statusCode() != 200) {
                        throw new CompletionException(
                                new IOException(node + " " + (failure == null ? refusal(response) : fault(failure))));
                    }
                    return response.body();
                });
    }

    private static String refusal(HttpResponse<byte[]> response) {
        String text = new String(response.body(), 0, Math.min(300, response.body().length), UTF_8);
        return "answered with status " + response.statusCode() + ": "
                + text.strip().replaceAll("\\.$", "");
    }

    private static String fault(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
        if (cause instanceof HttpTimeoutException || cause instanceof TimeoutException) {
            return "did not answer in time";
        }
        return cause instanceof ConnectException
                ? "refuses connections, or its name is unknown"
                : "cannot be asked (" + cause.getMessage() + ")";
    }
}
