package io.corvid.credentials.tls;

import java.net.http.HttpClient;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** An HTTP client that is made anew when its stores have been reloaded. It offers TLS 1.2 and 1.3 only. */
public final class LiveClient implements Supplier<HttpClient> {
    private final LiveContext tls;
    private final UnaryOperator<HttpClient.Builder> tuning;
    private @Nullable HttpClient client;

    public LiveClient(LiveContext tls, UnaryOperator<HttpClient.Builder> tuning) {
        this.tls = tls;
        this.tuning = tuning;
    }

    @Override
    public synchronized HttpClient get() {
        LiveContext.Loaded loaded = tls.current();
        SSLContext context = loaded.context();
        loaded.rules().forgetServersOnNewList(context);
        if (client == null || !client.sslContext().equals(context)) {
            client = tuning.apply(HttpClient.newBuilder()
                            .version(HttpClient.Version.HTTP_1_1)
                            .sslContext(context)
                            .sslParameters(new SSLParameters(null, new String[] {"TLSv1.3", "TLSv1.2"})))
                    .build();
        }
        return client;
    }
}
