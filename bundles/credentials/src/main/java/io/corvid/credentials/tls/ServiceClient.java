package io.corvid.credentials.tls;

import java.io.IOException;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.util.Map;
import java.util.function.Supplier;

/** The HTTP client for one outside service, with stores of its own that it watches until it is closed. */
public final class ServiceClient implements Supplier<HttpClient>, AutoCloseable {
    private final TlsWatch watch = new TlsWatch(TlsOptions.of(Map.of()), (files, refusal) -> {});
    private final LiveContext context;
    private final LiveClient client;

    /** The exception's message is for the user. */
    public ServiceClient(String url, StoreSettings stores) throws IOException {
        // Plain HTTP must not leave the machine by way of a proxy.
        ProxySelector proxy = url.matches("(?i)http:.*") ? HttpClient.Builder.NO_PROXY : ProxySelector.getDefault();
        try {
            context = new LiveContext(stores, Naming.DN, watch);
            client = new LiveClient(context, builder -> builder.proxy(proxy));
        } catch (IOException e) {
            watch.close();
            throw e;
        }
    }

    @Override
    public HttpClient get() {
        return client.get();
    }

    public Stores stores() {
        return context.current().stores();
    }

    @Override
    public void close() {
        watch.close();
    }
}
