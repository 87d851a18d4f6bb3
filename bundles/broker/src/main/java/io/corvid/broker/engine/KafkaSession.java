package io.corvid.broker.engine;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import io.corvid.broker.engine.Principals.Identity;
import io.corvid.broker.net.Exchange;
import io.corvid.broker.net.Frame;
import io.corvid.broker.net.Responder;
import io.corvid.broker.net.Session;
import io.netty.handler.ssl.NotSslRecordException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.network.CipherInformation;
import org.apache.kafka.common.network.ClientInformation;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.ApiVersionsRequest;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.requests.RequestHeader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns one connection's frames into requests, with the context that Kafka's own network thread would give them. */
final class KafkaSession implements Session {
    /** Operators search for failed logins under the name that Kafka logs them with. */
    private static final Logger LOGINS = LoggerFactory.getLogger("org.apache.kafka.common.network.Selector");

    private final String id;
    private final InetSocketAddress client;
    private final ListenerContext listener;
    private final ProcessorMetrics metrics;
    private final CompletableFuture<Identity> identity = new CompletableFuture<>();
    private ClientInformation software = ClientInformation.EMPTY;
    private @Nullable CipherInformation cipher;

    KafkaSession(String id, InetSocketAddress client, ListenerContext listener, ProcessorMetrics metrics) {
        this.id = id;
        this.client = client;
        this.listener = listener;
        this.metrics = metrics;
        metrics.opened(software);
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public CompletableFuture<?> identify(@Nullable SSLSession tls) {
        if (tls != null) {
            cipher = new CipherInformation(tls.getCipherSuite(), tls.getProtocol());
            metrics.authenticated(cipher);
        }
        return listener.principals().identify(client.getAddress(), tls).thenAccept(identity::complete);
    }

    @Override
    public void handshakeFailed(SSLException cause) {
        metrics.authenticationFailed();
        // Netty's message for this one holds the bytes, which may be a password that was meant for another port.
        String reason = cause instanceof NotSslRecordException ? "not TLS" : StartRefused.reason(cause);
        listener.usage()
                .handshakeFailed(listener.name().value(), client.getAddress().getHostAddress(), reason);
        LOGINS.info(
                "Failed authentication with {} (channelId={}) (SSL handshake failed: {})",
                client.getAddress(),
                id,
                reason);
    }

    @Override
    public Exchange parse(Frame frame, Responder responder) {
        // Only a Produce reads pooled memory: forwarding, groups and telemetry keep the bytes of other requests.
        ByteBuffer view = frame.view();
        boolean isProduce = view.remaining() >= Short.BYTES && view.getShort(view.position()) == ApiKeys.PRODUCE.id;
        ByteBuffer body = isProduce ? view : frame.copy();
        Identity user = identity.join();
        RequestContext context = new RequestContext(
                header(body),
                id,
                client.getAddress(),
                Optional.of(client.getPort()),
                user.principal(),
                listener.name(),
                listener.protocol(),
                software,
                listener.interBroker(),
                Optional.of(user.builder()));
        NettyRequest request = new NettyRequest(context, body, frame, responder, listener);
        if (!isProduce && Checkpoint.body(request) instanceof ApiVersionsRequest hello && hello.isValid()) {
            ClientInformation announced = new ClientInformation(
                    hello.data().clientSoftwareName(), hello.data().clientSoftwareVersion());
            metrics.softwareChanged(software, announced);
            software = announced;
        }
        return request;
    }

    private RequestHeader header(ByteBuffer body) {
        RequestHeader header = RequestHeader.parse(body);
        if (!listener.kafkaSockets().apiVersionManager().isApiEnabled(header.apiKey(), header.apiVersion())) {
            throw new InvalidRequestException(
                    header.apiKey() + " version " + header.apiVersion() + " is not served here");
        }
        return header;
    }

    @Override
    public void close() {
        metrics.closed(software, cipher);
        identity.thenAcceptAsync(Identity::close, listener.principals().executor());
        asJava(listener.kafkaSockets().connectionDisconnectListeners()).forEach(observer -> observer.onDisconnect(id));
    }
}
