package io.corvid.connect.rest;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.corvid.api.http.HttpResponse;
import io.corvid.credentials.Causes;
import io.corvid.credentials.http.Entrance;
import io.corvid.credentials.http.ListenerAddress;
import io.corvid.credentials.http.ListenerSettings;
import io.corvid.credentials.tls.LiveContext;
import io.corvid.credentials.tls.Naming;
import io.corvid.credentials.tls.StoreSettings;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response.Status;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.crypto.SecretKey;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.connect.runtime.distributed.Crypto;
import org.apache.kafka.connect.runtime.rest.InternalRequestSignature;
import org.apache.kafka.connect.runtime.rest.RestClient;
import org.apache.kafka.connect.runtime.rest.RestServer;
import org.apache.kafka.connect.runtime.rest.entities.ErrorMessage;
import org.apache.kafka.connect.runtime.rest.errors.ConnectRestException;
import org.eclipse.jetty.client.BytesRequestContent;
import org.eclipse.jetty.client.ContentResponse;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/** Sends a request to another worker, with a voucher for the caller and none of the node's credentials. */
public final class Forwarder extends RestClient {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Vouchers vouchers;
    private final @Nullable LiveContext trust;
    /** An extension may have a login of its own, which knows nothing of vouchers. */
    private final boolean passesLoginOn;

    /** It trusts whom the listener trusts. */
    public Forwarder(
            AbstractConfig config, Vouchers vouchers, ListenerAddress own, ListenerSettings settings, Entrance entrance)
            throws IOException {
        super(config);
        this.vouchers = vouchers;
        passesLoginOn = !Objects.toString(config.originals().get("rest.extension.classes"), "")
                .isBlank();
        trust = own.secure() ? new LiveContext(truststoreOf(settings.tls()), Naming.DN, entrance.watch()) : null;
    }

    private static StoreSettings truststoreOf(StoreSettings stores) {
        Map<String, Object> values = new HashMap<>(stores.values());
        values.keySet().removeIf(key -> !key.startsWith(stores.prefix() + "truststore."));
        return new StoreSettings(stores.prefix(), values);
    }

    @Override
    public <T> HttpResponse<T> httpRequest(
            String url,
            String method,
            @Nullable HttpHeaders headers,
            @Nullable Object body,
            TypeReference<T> format,
            @Nullable SecretKey sessionKey,
            @Nullable String algorithm) {
        URI target = URI.create(url);
        if (trust != null && !target.getScheme().equalsIgnoreCase("https")) {
            throw failure(target, "it has no TLS. Give every worker an https:// listener");
        }
        HttpClient client = client();
        try {
            client.start();
            client.getProtocolHandlers().remove(WWWAuthenticationProtocolHandler.NAME);
            byte[] bytes = body == null ? new byte[0] : JSON.writeValueAsBytes(body);
            Request request = client.newRequest(target)
                    .method(method)
                    .accept("application/json")
                    .timeout(RestServer.DEFAULT_REST_REQUEST_TIMEOUT_MS, MILLISECONDS);
            if (body != null) {
                request.body(new BytesRequestContent("application/json", bytes));
            }
            if (passesLoginOn && headers != null) {
                request.headers(fields ->
                        fields.put(HttpHeaders.AUTHORIZATION, headers.getHeaderString(HttpHeaders.AUTHORIZATION)));
            }
            if (sessionKey != null && algorithm != null) {
                InternalRequestSignature.addToRequest(Crypto.SYSTEM, sessionKey, bytes, algorithm, request);
            }
            Optional<Exchange> exchange = Exchange.current();
            exchange.ifPresent(current -> vouch(current.caller(), target, request, bytes));
            ContentResponse response = request.send();
            if (response.getHeaders().contains(Exchange.AUDITED)) {
                exchange.ifPresent(Exchange::auditedElsewhere);
            }
            return read(response, format);
        } catch (ConnectRestException e) {
            throw e;
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw failure(target, Causes.of(e));
        } finally {
            LifeCycle.stop(client);
        }
    }

    private HttpClient client() {
        HttpClient client = new HttpClient();
        client.setFollowRedirects(false);
        client.setIdleTimeout(RestServer.DEFAULT_REST_REQUEST_TIMEOUT_MS);
        if (trust != null) {
            LiveContext.Loaded loaded = trust.current();
            loaded.rules().forgetServersOnNewList(loaded.context());
            SslContextFactory.Client tls = new SslContextFactory.Client();
            tls.setSslContext(loaded.context());
            client.setSslContextFactory(tls);
        }
        return client;
    }

    private void vouch(Caller caller, URI worker, Request request, byte[] body) {
        String target = request.getPath() + (request.getQuery() == null ? "" : "?" + request.getQuery());
        String voucher = vouchers.issue(caller, worker, new Vouchers.Request(request.getMethod(), target, body))
                .orElseThrow(() -> new ConnectRestException(
                        Status.CONFLICT, "The workers have not agreed on their key yet. Try again."));
        request.headers(fields -> fields.put(Vouchers.HEADER, voucher));
    }

    private static <T> HttpResponse<T> read(ContentResponse response, TypeReference<T> format) throws IOException {
        int status = response.getStatus();
        if (Status.Family.familyOf(status) != Status.Family.SUCCESSFUL) {
            ErrorMessage error = JSON.readValue(response.getContent(), ErrorMessage.class);
            throw new ConnectRestException(status, error.errorCode(), error.message());
        }
        Map<String, String> headers = new HashMap<>();
        response.getHeaders().forEach(field -> headers.put(field.getName(), field.getValue()));
        return new HttpResponse<>(
                status,
                headers,
                response.getContent().length == 0 ? null : JSON.readValue(response.getContent(), format));
    }

    private static ConnectRestException failure(URI target, String cause) {
        return new ConnectRestException(
                Status.INTERNAL_SERVER_ERROR,
                "The request is for the worker " + Vouchers.workerId(target) + ", which cannot be asked: " + cause
                        + ".");
    }
}
