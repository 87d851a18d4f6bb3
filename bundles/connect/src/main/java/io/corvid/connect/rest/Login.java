package io.corvid.connect.rest;

import io.corvid.credentials.http.Entrance;
import jakarta.annotation.Priority;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.container.PreMatching;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.connect.runtime.distributed.Crypto;
import org.apache.kafka.connect.runtime.rest.InternalRequestSignature;
import org.apache.kafka.connect.runtime.rest.entities.ErrorMessage;
import org.apache.kafka.connect.runtime.rest.errors.ConnectRestException;

/** Finds out who a request is from, before its route is looked for: only who has logged in learns which exist. */
@PreMatching
@Priority(0)
public final class Login implements ContainerRequestFilter, ContainerResponseFilter {
    private static final int LARGEST_MEGABYTES = 1;

    /** A worker sends the settings of all of a connector's tasks at once. */
    private static final int LARGEST_MEGABYTES_OF_WORKER = 16;

    private final Entrance entrance;
    private final Vouchers vouchers;

    Login(Entrance entrance, Vouchers vouchers) {
        this.entrance = entrance;
        this.vouchers = vouchers;
    }

    @Override
    public void filter(ContainerRequestContext request) throws IOException {
        Exchange.end();
        Arrival arrival = Arrival.of(request);
        String voucher = request.getHeaderString(Vouchers.HEADER);
        if (request.getMethod().equals(HttpMethod.OPTIONS)) {
            // A browser asks this with no login, and Kafka has already added what it may know.
            request.abortWith(Response.noContent().build());
        } else if (voucher != null) {
            byte[] body = body(request, LARGEST_MEGABYTES_OF_WORKER);
            Caller caller = vouchers.redeem(voucher, new Vouchers.Request(request.getMethod(), arrival.target(), body))
                    .orElseThrow(() -> notAWorker(arrival));
            Exchange.begin(caller, Map.of(Exchange.AUDITED, "true"));
        } else if (request.getHeaderString(InternalRequestSignature.SIGNATURE_HEADER) != null) {
            byte[] body = body(request, LARGEST_MEGABYTES_OF_WORKER);
            InternalRequestSignature signature =
                    InternalRequestSignature.fromHeaders(Crypto.SYSTEM, body, (HttpHeaders) request);
            if (signature == null || vouchers.keys().stream().noneMatch(signature::isValid)) {
                throw notAWorker(arrival);
            }
            Exchange.begin(Caller.worker(arrival.client()), Map.of());
        } else if (!request.getUriInfo().getPath().equals("health")) {
            logIn(request, arrival);
        }
    }

    private void logIn(ContainerRequestContext request, Arrival arrival) throws IOException {
        String authorization = Objects.toString(request.getHeaderString(HttpHeaders.AUTHORIZATION), "");
        Entrance.Verdict verdict = entrance.admit(authorization, arrival.tls(), arrival.client());
        if (verdict instanceof Entrance.Refused refused) {
            Response.ResponseBuilder response = Response.status(refused.status())
                    .type(MediaType.APPLICATION_JSON)
                    .entity(new ErrorMessage(refused.status(), refused.message()));
            refused.headers().forEach(response::header);
            request.abortWith(response.build());
        } else {
            Exchange.begin(new Caller(((Entrance.Admitted) verdict).principal(), arrival.client()), verdict.headers());
            body(request, LARGEST_MEGABYTES);
        }
    }

    /** Connect tries again after this status, since the key may just have changed. */
    private ConnectRestException notAWorker(Arrival arrival) {
        entrance.loginFailed(arrival.client(), "HTTP_LOGIN_FAILED", "A worker's signature is not valid");
        return new ConnectRestException(
                Status.FORBIDDEN,
                "The request is not signed by a worker of this group. If one has forwarded it, try again, and check "
                        + "that the workers' clocks agree.");
    }

    /** It can still be read afterwards. */
    private static byte[] body(ContainerRequestContext request, int megabytes) throws IOException {
        byte[] body = request.getEntityStream().readNBytes((megabytes << 20) + 1);
        if (body.length > megabytes << 20) {
            throw new ConnectRestException(
                    Status.REQUEST_ENTITY_TOO_LARGE, "The request's body is larger than " + megabytes + " MB.");
        }
        request.setEntityStream(new ByteArrayInputStream(body));
        return body;
    }

    /** It runs after all other filters. */
    @Override
    public void filter(ContainerRequestContext request, ContainerResponseContext response) {
        Optional<Exchange> exchange = Exchange.current();
        Exchange.end();
        exchange.ifPresent(ended -> ended.headers().forEach(response.getHeaders()::putSingle));
        if (response.getEntity() instanceof ErrorMessage) {
            response.getHeaders().putSingle(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_TYPE);
        }
    }
}
