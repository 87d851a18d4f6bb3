package io.corvid.itests.support;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands before the shared Vault. It notes each request's namespace, which that Vault lacks, and can be down. */
public final class VaultProxy implements AutoCloseable {
    /** One request. */
    public record Seen(String path, String namespace) {}

    private final HttpServer server =
            Unchecked.get(() -> HttpServer.create(new InetSocketAddress("127.0.0.1", Ports.free()), 0));
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<Seen> seen = new CopyOnWriteArrayList<>();
    private volatile boolean down;

    public VaultProxy() {
        server.createContext("/", exchange -> Unchecked.run(() -> forward(exchange)));
        server.start();
    }

    private void forward(HttpExchange exchange) throws IOException, InterruptedException {
        try (exchange) {
            if (down) {
                return;
            }
            seen.add(new Seen(
                    exchange.getRequestURI().getPath(),
                    exchange.getRequestHeaders().getFirst("X-Vault-Namespace")));
            HttpRequest.Builder request = HttpRequest.newBuilder(
                            URI.create(Vault.SHARED.address() + exchange.getRequestURI()))
                    .method(
                            exchange.getRequestMethod(),
                            HttpRequest.BodyPublishers.ofByteArray(
                                    exchange.getRequestBody().readAllBytes()));
            Optional.ofNullable(exchange.getRequestHeaders().getFirst("X-Vault-Token"))
                    .ifPresent(token -> request.header("X-Vault-Token", token));
            HttpResponse<byte[]> response = client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            exchange.getResponseHeaders().set("content-type", "application/json");
            exchange.sendResponseHeaders(response.statusCode(), response.body().length);
            exchange.getResponseBody().write(response.body());
        }
    }

    public String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public void setDown(boolean isDown) {
        down = isDown;
    }

    public List<Seen> seen() {
        return List.copyOf(seen);
    }

    public long count(String pathEnd) {
        return seen.stream().filter(request -> request.path().endsWith(pathEnd)).count();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
