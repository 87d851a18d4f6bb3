package io.corvid.serde.schema.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.corvid.credentials.tls.ServiceClient;
import io.corvid.credentials.tls.StoreSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ref.Cleaner;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** Sends requests to whichever of a registry's nodes answers, and stays with that one. Threads may share it. */
public final class RestClient implements AutoCloseable {
    private static final int LARGEST_ANSWER_MEGABYTES = 16;
    private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
    private static final Cleaner CLEANER = Cleaner.create();

    /** Makes the {@code Authorization} header for one request. */
    public interface Login {
        Optional<String> authorization(URI node) throws IOException;

        /** Takes {@code USER:PASSWORD}. */
        static String basic(String userInfo) {
            return "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8));
        }
    }

    private record Node(URI url, ServiceClient client) {
        /** Leaves out a password. */
        String base() {
            return url.getScheme() + "://" + url.getRawAuthority().replaceFirst(".*@", "")
                    + url.getRawPath().replaceFirst("/+$", "");
        }
    }

    private final List<Node> nodes = new ArrayList<>();
    private final Login login;
    private final Duration timeout;
    private final Cleaner.Cleanable watchers;
    private volatile int preferred;

    /** The exception's message is for the user. */
    public RestClient(List<URI> urls, StoreSettings stores, Login login, Duration timeout) throws IOException {
        this.login = login;
        this.timeout = timeout;
        List<Node> opened = nodes;
        // Kafka Streams makes serdes that it never closes.
        watchers = CLEANER.register(
                this, () -> opened.forEach(node -> node.client().close()));
        for (URI url : urls) {
            nodes.add(new Node(url, new ServiceClient(url.toString(), stores)));
        }
    }

    /** Reads URLs with commas between them. The exception does not repeat them, since one may hold a password. */
    public static List<URI> urls(String text) {
        String remedy = "must be http://HOST:PORT or https://HOST:PORT, or several of these with commas";
        List<URI> urls = new ArrayList<>();
        for (String each : text.strip().split("\\s*,\\s*", -1)) {
            try {
                URI url = new URI(each);
                if (!each.matches("(?i)https?://[^?#]+") || url.getHost() == null || url.getPort() > 0xFFFF) {
                    throw new IllegalArgumentException(remedy);
                }
                urls.add(url);
            } catch (URISyntaxException e) {
                throw new IllegalArgumentException(remedy);
            }
        }
        return urls;
    }

    /**
     * Tries each node once.
     *
     * @param body empty if there is none
     * @throws IOException if every node is unreachable, overloaded or failing; its message says so for each
     */
    public Answer send(String method, String path, String body) throws IOException {
        List<String> faults = new ArrayList<>();
        int first = preferred;
        for (int i = 0; i < nodes.size(); i++) {
            int index = (first + i) % nodes.size();
            Node node = nodes.get(index);
            try {
                Answer answer = exchange(node, request(node, method, path, body));
                if (answer.status() < 500 && answer.status() != 408 && answer.status() != 429) {
                    preferred = index;
                    return answer;
                }
                faults.add(node.base() + " failed (" + answer.reason() + ")");
            } catch (ExecutionException e) {
                faults.add(node.base() + " " + describe(requireNonNullElse(e.getCause(), e)));
            } catch (TimeoutException e) {
                faults.add(node.base() + " did not answer in " + timeout.toMillis() + " ms");
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("the thread was interrupted");
            }
        }
        throw new IOException(String.join("; ", faults));
    }

    private HttpRequest request(Node node, String method, String path, String body) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(node.base() + path))
                .method(method, BodyPublishers.ofString(body))
                .header("Accept", MEDIA_TYPE + ", application/json")
                .header("Content-Type", MEDIA_TYPE);
        login.authorization(node.url()).ifPresent(value -> request.header("Authorization", value));
        return request.build();
    }

    /** A request's own time-out would not cover the body. */
    private Answer exchange(Node node, HttpRequest request)
            throws ExecutionException, TimeoutException, InterruptedException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<HttpResponse<Void>> response = node.client()
                .get()
                .sendAsync(request, BodyHandlers.ofByteArrayConsumer(part -> {
                    part.ifPresent(body::writeBytes);
                    if (body.size() > LARGEST_ANSWER_MEGABYTES << 20) {
                        throw new IllegalStateException("its answer is over " + LARGEST_ANSWER_MEGABYTES + " MB");
                    }
                }));
        try {
            return new Answer(response.get(timeout.toMillis(), MILLISECONDS).statusCode(), body.toString(UTF_8));
        } finally {
            response.cancel(true);
        }
    }

    private static String describe(Throwable failure) {
        if (failure instanceof ConnectException) {
            return "cannot be reached";
        }
        String detail = " (" + requireNonNullElse(failure.getMessage(), failure.toString()) + ")";
        return failure instanceof SSLException
                ? "could not agree on TLS" + detail + ", so check the truststore and the keystore"
                : "failed" + detail;
    }

    @Override
    public void close() {
        watchers.clean();
    }
}
