package io.corvid.secrets.vault.client;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.Authenticator;
import java.net.CookieHandler;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.osgi.annotation.versioning.Version;

/**
 * The driver encodes each answer in the JVM's default charset and reads it back as UTF-8, which before Java 18 can turn
 * a secret's letters into question marks. So it is given JSON with escapes in their place.
 */
final class AsciiAnswers extends HttpClient {
    private static final Pattern BEYOND_ASCII = Pattern.compile("[^\\p{ASCII}]+");

    private final Supplier<HttpClient> client;

    AsciiAnswers(Supplier<HttpClient> client) {
        this.client = client;
    }

    /** The driver asks for text only. */
    @Override
    @SuppressWarnings("unchecked")
    public <T> HttpResponse<T> send(HttpRequest request, HttpResponse.BodyHandler<T> text)
            throws IOException, InterruptedException {
        return client.get()
                .send(
                        request,
                        head -> HttpResponse.BodySubscribers.mapping(
                                text.apply(head), json -> (T) escape((String) json)));
    }

    private static String escape(String json) {
        return BEYOND_ASCII
                .matcher(json)
                .replaceAll(run ->
                        run.group().chars().mapToObj("\\\\u%04x"::formatted).collect(joining()));
    }

    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(HttpRequest request, HttpResponse.BodyHandler<T> body) {
        return client.get().sendAsync(request, body);
    }

    @Override
    public <T> CompletableFuture<HttpResponse<T>> sendAsync(
            HttpRequest request, HttpResponse.BodyHandler<T> body, HttpResponse.PushPromiseHandler<T> pushes) {
        return client.get().sendAsync(request, body, pushes);
    }

    @Override
    public Optional<CookieHandler> cookieHandler() {
        return client.get().cookieHandler();
    }

    @Override
    public Optional<Duration> connectTimeout() {
        return client.get().connectTimeout();
    }

    @Override
    public Redirect followRedirects() {
        return client.get().followRedirects();
    }

    @Override
    public Optional<ProxySelector> proxy() {
        return client.get().proxy();
    }

    @Override
    public SSLContext sslContext() {
        return client.get().sslContext();
    }

    @Override
    public SSLParameters sslParameters() {
        return client.get().sslParameters();
    }

    @Override
    public Optional<Authenticator> authenticator() {
        return client.get().authenticator();
    }

    @Override
    public Version version() {
        return client.get().version();
    }

    @Override
    public Optional<Executor> executor() {
        return client.get().executor();
    }
}
