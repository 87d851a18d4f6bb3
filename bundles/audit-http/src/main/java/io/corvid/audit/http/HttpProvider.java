package io.corvid.audit.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import io.corvid.api.audit.AuditEvent;
import io.corvid.api.audit.AuditProvider;
import io.corvid.api.audit.RetryLaterException;
import io.corvid.api.metrics.MetricSource;
import io.corvid.credentials.metrics.CertificateExpiry;
import io.corvid.credentials.tls.ServiceClient;
import io.corvid.credentials.tls.StoreSettings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.ComponentException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.metatype.annotations.Designate;

/** Posts each batch to a collector as a JSON array of CloudEvents. Only a 2xx counts, and no redirect is followed. */
@Component(configurationPid = "corvid.audit.http", property = AuditProvider.NAME + "=audit-http", immediate = true)
@Designate(ocd = HttpSettings.class)
public final class HttpProvider implements AuditProvider {
    private static final int TOO_LARGE = 413;

    private final URI url;
    private final String token;
    private final Duration limit;
    private final ServiceClient client;

    @Activate
    public HttpProvider(BundleContext context, HttpSettings settings, Map<String, Object> values) {
        url = Collector.parse(settings.corvid_audit_http_url());
        token = settings.corvid_audit_http_token();
        if (!token.matches("[!-~]*")) {
            throw new ComponentException("corvid.audit.http.token has a space, or a character outside ASCII. Give "
                    + "the token alone, without \"Bearer\".");
        }
        limit = Duration.ofMillis(settings.corvid_audit_http_timeout_ms());
        try {
            client = new ServiceClient(url.toString(), new StoreSettings("corvid.audit.http.", values));
        } catch (IOException e) {
            throw new ComponentException(e.getMessage() + ".");
        }
        // The framework withdraws it when the bundle stops, which any change of these settings causes.
        context.registerService(
                MetricSource.class, new CertificateExpiry(() -> Map.of("audit-http", client.stores())), null);
    }

    @Deactivate
    void stop() {
        client.close();
    }

    @Override
    public void store(List<AuditEvent> batch) throws IOException {
        HttpResponse<Void> response = post(batch);
        int status = response.statusCode();
        if (status == TOO_LARGE && batch.size() > 1) {
            store(batch.subList(0, batch.size() / 2));
            store(batch.subList(batch.size() / 2, batch.size()));
        } else if (status / 100 != 2) {
            String refusal = collector() + " answered with status " + status;
            throw response.headers()
                    .firstValue("retry-after")
                    .flatMap(header -> Collector.pause(header, Instant.now()))
                    .<IOException>map(pause -> new RetryLaterException(refusal + ", and asked for a pause", pause))
                    .orElseGet(() -> new IOException(refusal));
        }
    }

    /** The request's own time-out would not cover a body that never ends. */
    private HttpResponse<Void> post(List<AuditEvent> batch) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(url)
                .header("content-type", "application/cloudevents-batch+json; charset=utf-8")
                .POST(HttpRequest.BodyPublishers.ofString(
                        batch.stream().map(AuditEvent::toJson).collect(joining(",", "[", "]"))));
        if (!token.isEmpty()) {
            request.header("authorization", "Bearer " + token);
        }
        Future<HttpResponse<Void>> response =
                client.get().sendAsync(request.build(), HttpResponse.BodyHandlers.discarding());
        try {
            return response.get(limit.toMillis(), MILLISECONDS);
        } catch (ExecutionException e) {
            String why = e.getCause() instanceof ConnectException
                    ? "it refuses connections, or its name is unknown"
                    : String.valueOf(e.getCause());
            throw new IOException(collector() + " cannot be reached: " + why, e);
        } catch (TimeoutException e) {
            throw new IOException(collector() + " did not answer in " + limit.toMillis() + " ms", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        } finally {
            response.cancel(true);
        }
    }

    private String collector() {
        return "the collector at " + url.getRawAuthority();
    }
}
